"""The kit's turn order and clock, in a shared match and in a held channel."""

import pytest

from kit.race import RaceSeat, gather, is_tidy, race, showing
from parlorbot import Button, GameError


def begin(parlor, host, *others):
    card = host.slash("/race open").message
    for each in others:
        each.click(card, "Join")
    host.click(card, "Start")
    return showing(parlor, "Step")[-1]


def turn(name, parlor, seconds=60):
    return f"@{name}, your turn ends <t:{parlor.now + seconds:.0f}:R>."


def resign(player, board):
    question = player.click(board, "Resign").message
    player.click(question, "Yes, resign")
    return question


@pytest.fixture
def play(open_parlor, shared):
    def start(game=None, **options):
        parlor, *players = gather(open_parlor, game or race(shared=shared, **options))
        return parlor, *players, begin(parlor, *players)

    return start


def test_it_gets_on_with_the_host(check_game, shared):
    check_game(race(shared=shared), lambda parlor: begin(parlor, parlor.owner, parlor.member("A")))


def test_the_turn_goes_round_until_someone_wins(play):
    parlor, ann, bob, cat, board = play()
    assert board.text == "@Ann 0 · @Bob 0 · @Cat 0\n" + turn("Ann", parlor)
    for player, following in [(ann, "Bob"), (bob, "Cat"), (cat, "Ann")] * 2:
        parlor.advance(59)
        player.click(board, "Step")
        assert board.text.endswith(turn(following, parlor))
    ann.click(board, "Step")
    assert (board.text, board.labels) == ("@Ann 3 · @Bob 2 · @Cat 2\n🏆 @Ann wins!", [])
    assert is_tidy(parlor)
    assert ann.slash("/race step").text.startswith("No match is being played here.")


def test_others_are_refused_in_private_and_a_double_tap_moves_once(play):
    parlor, ann, _, _, board = play()
    with parlor.at_once():
        ann.click(board, "Step")
        again = ann.click(board, "Step")
    assert (again.text, again.private) == ("It isn't your turn yet. Wait for @Bob to play.", True)
    for label in ("Step", "Resign"):
        assert parlor.owner.click(board, label).text.startswith("You aren't in this match.")
    assert board.text.startswith("@Ann 1 · @Bob 0")


def test_running_out_of_time_puts_a_player_out_and_the_last_wins(play):
    parlor, ann, bob, cat, board = play()
    parlor.advance(60)
    assert board.text.endswith("⏰ @Ann ran out of time, and is out.\n" + turn("Bob", parlor))
    assert ann.click(board, "Step").text.startswith("You're out of this match.")
    bob.click(board, "Step")
    cat.click(board, "Step")
    parlor.advance(60)
    assert board.text.endswith("@Cat 1\n⏰ @Bob ran out of time, and is out.\n🏆 @Cat wins!")
    assert is_tidy(parlor)


def test_only_misses_in_a_row_count(play):
    parlor, ann, _, _, board = play(misses=2, seconds=lambda settings: 10)
    parlor.advance(30)
    assert board.text.endswith("⏰ @Cat ran out of time.\n" + turn("Ann", parlor, 10))
    ann.click(board, "Step")
    parlor.advance(20)
    assert board.text.startswith("@Ann 1 · @Bob out · @Cat out")
    assert board.text.endswith("🏆 @Ann wins!")


def test_a_game_may_move_for_a_player_or_end_the_match_at_a_timeout(play, shared):
    def on_timeout(ctx, seat):
        if seat.place == 0:
            seat.steps = 1
            seat.save()
        elif seat.place == 1:
            game.turns.advance(ctx, "Bob dozed.")
        else:
            game.turns.end(ctx)

    parlor, *_, board = play(game := race(shared=shared, misses=3, on_timeout=on_timeout))
    for said in ["@Ann 1 · @Bob 0 · @Cat 0\n⏰", "Bob dozed.\n@Cat, your", "🤝 It's a draw."]:
        parlor.advance(60)
        assert said in board.text
    assert is_tidy(parlor)


def test_the_clock_stands_still_during_downtime_and_the_countdown_is_corrected(play):
    parlor, *_, board = play()
    parlor.advance(20)
    parlor.restart(downtime=3600, crash=True)
    assert board.text.endswith(turn("Ann", parlor, 40))
    parlor.advance(39)
    assert "ran out" not in board.text
    parlor.advance(1)
    assert "@Ann ran out of time" in board.text


def test_a_move_that_a_crash_cut_off_is_shown_with_a_full_clock(play):
    parlor, ann, *_, board = play()
    with parlor.crashing(downtime=500):
        ann.click(board, "Step")
    assert board.text == "@Ann 1 · @Bob 0 · @Cat 0\n" + turn("Bob", parlor)


def test_resigning_asks_first_and_leaves_anothers_clock_alone(play):
    parlor, ann, bob, _, board = play()
    assert bob.click(board, "Resign").private
    assert "out" not in board.text
    parlor.advance(15)
    question = resign(bob, board)
    assert (question.text, question.labels) == ("You have resigned.", [])
    assert board.text.endswith("🏳️ @Bob resigned.\n" + turn("Ann", parlor, 45))
    assert resign(ann, board).text == "You have resigned."
    assert board.text.endswith("🏳️ @Ann resigned.\n🏆 @Cat wins!")


def test_play_goes_on_without_a_forgotten_player(play):
    parlor, ann, bob, cat, board = play()
    parlor.forget(ann)
    assert board.text.endswith("A player has left.\n" + turn("Bob", parlor))
    bob.click(board, "Step")
    assert board.text.startswith("@Bob 1 · @Cat 0")
    parlor.forget(cat)
    assert board.text.endswith("🏆 @Bob wins!")
    assert parlor.traces_of(ann) == parlor.traces_of(cat) == []
    assert is_tidy(parlor)


def test_a_stopped_match_has_no_result(play):
    results = []
    parlor, *_, board = play(on_end=lambda *given: results.append(given))
    parlor.owner.slash("/games disable", game="race")
    assert (board.text, board.labels) == ("This match was stopped, so nobody wins.", [])
    assert not results
    assert is_tidy(parlor)


def test_what_on_end_adds_outlives_the_match(play):
    def on_end(ctx, seats, winners):
        return [f"{len(winners)} of {len(seats)} won.", Button("Again", "open_lobby")]

    parlor, _, bob, _, board = play(on_end=on_end)
    parlor.advance(120)
    assert board.text.endswith("🏆 @Cat wins!\n1 of 3 won.")
    assert "👑 @Bob" in bob.click(board, "Again").text


def test_a_deleted_card_comes_back_with_the_time_that_is_left(play):
    parlor, ann, *_, board = play()
    parlor.owner.delete(board)
    parlor.advance(2)
    [board] = showing(parlor, "Step")
    assert board.text.endswith(turn("Ann", parlor, 58))
    ann.click(board, "Step")
    assert board.text.startswith("@Ann 1")


def test_a_result_is_shown_though_the_card_has_just_been_deleted(play):
    parlor, *_, board = play()
    parlor.advance(119)
    parlor.owner.delete(board)
    parlor.advance(5)
    assert parlor.general.bot_said[-1].endswith("🏆 @Cat wins!")


def test_a_lone_player_who_runs_out_of_time_has_not_drawn(open_parlor):
    parlor, ann, *_ = gather(open_parlor, race(lobby={"fewest": 1}))
    board = begin(parlor, ann)
    ann.click(board, "Step")
    parlor.advance(60)
    assert board.text == "@Ann out\n⏰ @Ann ran out of time, and is out.\nThis match is over."


def test_a_move_may_come_from_the_matchs_thread(play, shared):
    game = race(shared=shared)

    @game.command
    def den(ctx):
        """Open a thread."""
        ctx.matches[0].thread("den", private=False).post("Psst.", Button("Sneak", "step"))

    parlor, ann, *_, board = play(game)
    ann.slash("/race den")
    parlor.advance(30)
    ann.click(parlor.general.thread("den").messages[-1], "Sneak")
    parlor.advance(59)
    assert board.text == "@Ann 1 · @Bob 0 · @Cat 0\n" + turn("Bob", parlor, 1)


def test_a_game_may_choose_who_is_next_and_who_wins(play, shared):
    game = race(shared=shared)

    @game.command
    def give(ctx, place: int):
        """Give someone the turn."""
        match = ctx.matches[0]
        game.turns.advance(match, to=RaceSeat.of(match)[place])

    @game.command
    def share(ctx):
        """Let two win."""
        game.turns.end(ctx.matches[0], *RaceSeat.of(ctx.matches[0])[:2])

    parlor, ann, bob, _, board = play(game)
    for place, name in [(0, "Ann"), (2, "Cat")]:
        ann.slash("/race give", place=place)
        assert board.text.endswith(turn(name, parlor))
    resign(bob, board)
    with pytest.raises(GameError, match="isn't out"):
        ann.slash("/race give", place=1)
    ann.slash("/race share")
    assert board.text.endswith("🏆 @Ann and @Bob win!")


def test_matches_in_one_channel_have_their_own_turns_and_clocks(open_parlor):
    parlor, ann, bob, cat = gather(open_parlor, race())
    first, second = begin(parlor, ann, bob), begin(parlor, cat, ann)
    parlor.advance(30)
    ann.click(first, "Step")
    parlor.advance(30)
    assert second.text.endswith("🏆 @Ann wins!")
    assert first.text == "@Ann 1 · @Bob 0\n" + turn("Bob", parlor, 30)
