"""These are the operator's settings, as the engine gets them. `parlorbot.config` reads them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from parlorbot.api import CannotRun, Settings, unknown_name
from parlorbot.commands.kinds import BadValue
from parlorbot.engine.spec import GameSpec
from parlorbot.storage.connection import Location


@dataclass(frozen=True)
class Config:
    """The config has each key of settings.toml, under the same name."""

    database: Location = Path("data/parlorbot.db")
    prefix: str = "!"
    owners: tuple[int, ...] = ()
    default_games: tuple[str, ...] = ()
    disabled_plugins: tuple[str, ...] = ()
    requests_per_second: int = 50
    shard_count: int | None = None
    shard_ids: tuple[int, ...] = ()
    log_level: str = "info"
    metrics_port: int | None = None
    games: Mapping[str, Mapping[str, str]] = field(default_factory=dict, repr=False)
    """These are each game's changed defaults, as text, to be checked once it is loaded."""
    folder: Path = Path()
    """Relative paths start here."""
    throttle: bool = True
    """This is not a setting. Tests switch it off, since their players act without pause."""
    advises: bool = False
    """This is not a setting. In tests and the playground, authors hear of likely mistakes."""
    site_port: int | None = None
    site_host: str = "127.0.0.1"
    site_url: str = ""
    backup_hours: int = 0
    backups_kept: int = 7
    message_content: bool = True

    @property
    def request_share(self) -> int:
        """This is the process's share of `requests_per_second`, which is the whole bot's."""
        share = len(self.shard_ids) / (self.shard_count or 1) if self.shard_ids else 1
        return max(1, int(self.requests_per_second * share))

    def serves(self, server_id: int) -> bool:
        """True if Discord gives that server to this process."""
        return not self.shard_ids or (server_id >> 22) % (self.shard_count or 1) in self.shard_ids

    def defaults_for(self, game: GameSpec) -> Settings:
        """Get a game's settings with the operator's changes. Raises `CannotRun` for a bad one."""
        values, where = {}, f"In [games.{game.name}],"
        names = {name.lower(): name for name in game.all_settings}  # the file's keys are folded
        for key, text in self.games.get(game.name, {}).items():
            if key not in names:
                raise CannotRun(f"{where} {unknown_name('setting', key, names)}")
            setting = game.all_settings[names[key]]
            try:
                values[setting.name] = setting.kind.parse(text, None)
            except BadValue:
                found = "" if setting.secret else f', not "{text}"'
                raise CannotRun(f"{where} {key} must be {setting.kind.expected}{found}.") from None
        chosen = game.settings_class(**values)
        paths = {key: self.folder / it for key, it in vars(chosen).items() if isinstance(it, Path)}
        return replace(chosen, **paths)  # type: ignore[arg-type]
