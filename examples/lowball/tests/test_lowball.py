from parlorbot_lowball import game


def test_it_gets_on_with_the_host(check_game):
    def play(parlor):
        menu = parlor.owner.slash("/lowball start").message
        parlor.member("Ann").click(menu, "Pick a number", "3")

    check_game(game, play)


def test_the_lowest_lone_number_wins_even_after_a_crash(open_parlor):
    parlor = open_parlor(game)
    parlor.enable("lowball")
    ann, bob, cat = (parlor.member(name) for name in ("Ann", "Bob", "Cat"))
    menu = ann.slash("/lowball start").message
    for player, number in [(ann, "1"), (bob, "1"), (cat, "4")]:
        assert player.click(menu, "Pick a number", number).private
    assert "that is final" in ann.click(menu, "Pick a number", "2").text

    parlor.restart(downtime=3600, crash=True)
    parlor.advance(30)
    assert parlor.general.bot_said[-1].startswith("🏆 @Cat wins!")
