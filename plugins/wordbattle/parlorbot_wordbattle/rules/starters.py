"""These 500 familiar words, model-chosen, are what practice draws on before any battle."""

STARTER_WORDS = """
    acorn actor airport alarm almond anchor angel ankle apple apron archer armor arrow attic
    avocado baby bacon badge badger bagel bakery balcony ball ballet balloon bamboo banana bandit
    banjo bank banner barber barn barrel basket bath battery beach bean bear beaver bedroom bell
    belt bench berry bicycle bird biscuit blade blanket boat bone book boot bottle bowl brain
    brick bride bridge broom brush bubble bucket buffalo bulb burger bush butter button cabbage
    cabin cactus cage cake camel camera camp canal candle candy cannon canoe canyon captain
    caramel card carpet carrot cartoon castle cave ceiling celery cereal chain chair chalk cheek
    cheese chef cherry chess chicken chimney chin cinema circus city clay cliff cloak clock closet
    cloud clover clown coach coat cobra cocoa coconut coffee coin comb comet compass cookie copper
    coral cork corn cottage cotton couch cowboy crab cradle cream cricket crow crown crystal
    cupcake curtain dagger daisy dentist desert desk diamond diary dinner dish doctor doll dolphin
    domino door dough dragon drill drum duck dungeon dust eagle earth elbow emerald engine fabric
    face factory fairy falcon farm fence ferry field finger fire fish flag flame floor flour
    flower flute foam foot forest fork fossil fridge frog frost fruit fudge gadget galaxy garage
    garden garlic gate genie ghost giant gift giraffe glacier glass globe glove glue gnome goat
    goblin gold golf goose gorilla grape grass gravy guitar hair hammer hamster hand harbor harp
    hawk heart hedge helmet hill hockey honey hook hotel house iceberg iron island jacket jaguar
    jelly jewel jigsaw judge juice jungle kayak ketchup kettle king kitchen kite kitten knee knife
    knight koala ladder lake lamb lamp lantern laptop lava leaf leather lemon leopard lettuce
    library lily lion lizard lobster lock lunch machine magnet mango maple market mask maze meadow
    medal melon menu mermaid metal meteor milk mirror money monkey monster moon moose moth mouse
    mouth muffin mummy muscle museum mustard nail napkin neck needle noodle nurse oasis ocean
    octopus office onion orange orchard otter oven paddle palace pancake panda paper parade park
    peach peanut pebble pencil penguin pepper phone photo piano pickle picnic pigeon pillow pilot
    pipe pirate pizza planet plant plum pocket pond pony pool popcorn potato powder prince puddle
    pumpkin puppet puppy puzzle pyramid queen quilt rabbit radar rain raisin raven recipe rhino
    ribbon ring river road robin robot rock rocket roof rope ruby saddle sailor salad salmon sand
    sauce sausage scarf scooter seed shadow shark sheep shelf shell shield shirt shovel silk skirt
    skull skunk sleeve slipper smoke snack soap soccer sock sofa soup spice spider sponge squid
    stamp statue storm stove string sugar summit sunset swamp sweater swing sword syrup taxi
    temple tent thief throne thumb thunder ticket tiger toad toast tomato tooth torch towel tower
    tractor train tree troll trophy truck trumpet tulip tunnel turkey turtle unicorn valley
    vampire vanilla velvet village violin volcano waffle wagon wallet walnut wand watch water wave
    whale wheat wheel whistle wind window wing witch wizard wolf wood wool world worm wrist yacht
    yogurt zebra zipper zombie
""".split()  # noqa: SIM905
