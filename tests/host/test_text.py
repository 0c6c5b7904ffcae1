"""Text stays text, and is never too long for Discord."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlorbot import Button, Embed, File, Member, Menu, Permission, md
from parlorbot.api.text import escape
from parlorbot.discord.delivery.render import render, render_edit, split
from parlorbot.engine.effects import Content
from parlorbot_sandbox.discord.limits import check_message
from parlorbot_sandbox.discord.reading import plain

MARKUP = st.text("ab1 \n\\*_~|`[]()<>@#:/-.&!")


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("Plain text: 1, 2 (or 3) - fine! a < b > c #1", None),
        ("**a** _b_ ~~c~~ ||d|| `e` \\", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\"),
        ("# a\n> b\n- c\n-# d\n12. e", "\\# a\n\\> b\n\\- c\n\\-# d\n12\\. e"),
        ("<@1> <#2> <:a:3> <t:4> </a b:5>", r"\<@1> \<#2> \<:a:3> \<t:4> \</a b:5>"),
        ("[a](https://b.c) discord.gg/d", r"\[a](https\://b.c) discord\.gg/d"),
        ("@everyone @here @ann", "@\u200beveryone @\u200bhere @ann"),
    ],
)
def test_escaping(text, escaped):
    assert escape(text) == (escaped or text)


@given(MARKUP)
def test_whatever_is_escaped_reads_as_it_was_written(text):
    assert plain(escape(text), {}) == text


def test_only_the_template_is_markdown():
    ann = Member(1, "*Ann*", "ann")
    assert (
        md("**{}** {who} {:,} {}", "*a*", 1000, md("_b_"), who=ann) == r"**\*a\*** <@1> 1,000 _b_"
    )
    assert md("{:code}", "a`b\nc") == "`a'b c`"
    assert escape(f"{ann}") == r"\*Ann\*"


def test_what_is_joined_to_markdown_is_escaped():
    assert md("*a*") + "*b*" == r"*a*\*b\*"
    assert "*b*" + md("*a*") == r"\*b\**a*"
    assert md(", ").join(["*a*", md("*b*")]) == r"\*a\*, *b*"


@given(MARKUP, st.integers(2, 20))
def test_splitting_loses_only_the_gaps_and_never_cuts_an_escape(text, limit):
    pieces = split(escape(text), limit)
    assert all(len(piece) <= limit for piece in pieces)
    assert "".join("".join(plain(piece, {}) for piece in pieces).split()) == "".join(text.split())


def long_texts(most):
    return st.builds(str.__mul__, st.sampled_from(["*", "a ", "ab\n", " "]), st.integers(0, most))


EMBEDS = st.builds(
    Embed,
    long_texts(300),
    long_texts(5000),
    fields=st.lists(st.tuples(long_texts(300), long_texts(1100)), max_size=30),
    footer=long_texts(3000),
    colour=st.none() | st.integers(),
)
CONTROLS = st.sampled_from(
    [Button("x" * 99, print), Menu("x" * 200, print, options={"a": "x" * 200, "b": " "})]
)


@settings(max_examples=60)
@given(
    long_texts(3000),
    st.lists(EMBEDS, max_size=12),
    st.lists(CONTROLS, max_size=30),
    st.integers(0, 12),
    st.sampled_from([Permission(0), ~Permission(0)]),
)
def test_discord_takes_every_page_of_any_message(text, embeds, controls, files, allowed):
    numbered = tuple(((str(number), control),) for number, control in enumerate(controls))
    content = Content(escape("x" + text), tuple(embeds), numbered, (File("f", b""),) * files)
    pages = render(content, allowed)
    for page in (*pages, *render_edit(content, allowed), *render_edit(content, allowed, has=2)):
        check_message(page.json)
    rows = [row for page in pages for row in page.json.get("components", ())]
    assert sum(len(row["components"]) for row in rows) == len(controls)
