"""`/games doctor`."""


def test_a_sound_server(snake):
    assert snake.owner.slash("/games doctor").text.startswith("🩺 All is well.")


def test_no_games(parlor):
    assert "/games list" in parlor.owner.slash("/games doctor").text


def test_what_is_missing_is_listed_channel_by_channel(snake):
    world, hidden, log = snake.discord, snake.channel("hidden"), snake.channel("log")
    thread = snake.channel("thread", parent=snake.channel("forum"))
    role = snake.role("Masters")
    for channel in (hidden, thread):
        snake.owner.slash("/snake add", channel=channel)
    snake.enable("snake", log_channel=log.mention, manager_role=role.mention)
    snake.enable("shibboleth")
    world.deny_bot(snake.general, "ADD_REACTIONS", "MANAGE_MESSAGES")
    world.deny_bot(hidden, "VIEW_CHANNEL")
    world.deny_bot(thread.parent, "SEND_MESSAGES_IN_THREADS")
    world.deny_bot(log, "SEND_MESSAGES")
    world.revoke_from_bot(snake.server, "MANAGE_ROLES")
    world.delete_role(snake.server, role)
    assert snake.owner.slash("/games doctor").text.splitlines()[1:] == [
        "The whole server",
        "- Shibboleth: give me Manage Roles to hand out the playing and notify roles (optional).",
        "- Snake: manager_role names something that is gone. Use /games set snake manager_role.",
        "#general",
        "- Snake: give me Add Reactions to mark each word.",
        "- Snake: give me Manage Messages to remove mistakes, if you choose that (optional).",
        "#hidden",
        "- Snake: give me View Channel to play.",
        "#thread",
        "- Snake: give me Send Messages in Threads to play.",
        "- Snake: give me Embed Links to frame the leaderboard (optional).",
        "#log",
        "- Snake: give me Send Messages to write the log.",
    ]
