def test_a_full_battle_with_everything_on_fits_discords_limits(arena, owner):
    people = [arena.parlor.member(f"{number:_>32}") for number in range(40)]
    fighters, crowd = people[:20], people[20:]
    for each in people:
        arena.equip(each, level=21, purse=1_000_000)
    arena.open(*fighters)
    for number, each in enumerate(fighters):
        each.say(f"team {number:*>32}")
    fighters[0].say("extras all turns")
    for fighter, fan in zip(fighters, crowd, strict=True):
        fighter.say("ante 1000000")
        fan.say(f"bet 1000000 {fighter.mention}")
        fan.say(f"cheer {fighter.mention}")
    assert "Pot 40,000,000" in arena.lobby.text
    assert arena.lobby.text.count("level 21") == 20
    fighters[0].say("start")
    arena.parlor.advance(4 + 70)
    assert arena.card.text.count("72/72 HP") == 20
    assert owner.say("!abort").answer.count("1,000,000 to") == 40
