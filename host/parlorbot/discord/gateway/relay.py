"""This module passes clicks in DMs between processes, since Discord gives them all to shard 0."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from parlorbot.engine.callbacks import CustomId
from parlorbot.engine.config import Config
from parlorbot.engine.worker import Worker
from parlorbot.storage.tables import RelayRow

POLL_SECONDS = 0.25
_A_MINUTE_OF_IDS = 60_000 << 22


def pass_on(worker: Worker, payload: Any) -> bool:
    """Store an interaction if it belongs to another process's server. False if it is ours."""
    custom_id = "" if "guild_id" in payload else payload.get("data", {}).get("custom_id", "")
    address = CustomId.decode(custom_id)
    if address is None or worker.engine.host.config.serves(address.server):
        return False
    worker.call(0, _store, address.server, payload)
    return True


async def collect(worker: Worker, handle: Callable[[Any], None]) -> None:
    """Handle what is passed on to this process, for as long as it runs."""
    config, is_first = worker.engine.host.config, True
    while config.shard_ids and 0 not in config.shard_ids:
        waiting = []
        with suppress(Exception):  # the games say so if the database is failing
            waiting = await worker.call(0, _take, config)
        for payload in () if is_first else waiting:  # those from before the start have expired
            handle(payload)
        is_first = False
        await asyncio.sleep(POLL_SECONDS)


def _store(server_id: int, payload: Any) -> None:
    click_id, member_id = int(payload["id"]), int(payload["user"]["id"])
    RelayRow.delete().where(RelayRow.id < click_id - _A_MINUTE_OF_IDS).execute()
    RelayRow.create(id=click_id, server=server_id, member=member_id, payload=json.dumps(payload))


def _take(config: Config) -> list[Any]:
    ours = [row for row in RelayRow.select().order_by(RelayRow.id) if config.serves(row.server)]
    return [json.loads(row.payload) for row in ours if row.delete_instance()]
