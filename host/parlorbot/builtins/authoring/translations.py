"""This is the command `parlorbot translations`. It needs Babel, which running a bot doesn't."""

from importlib.util import find_spec

from parlorbot.admin import CannotRun, Program
from parlorbot.builtins.authoring.commands import installed


def command(program: Program, name: str, languages: list[str], check: bool) -> int:
    if find_spec("babel") is None:
        raise CannotRun('This needs Babel. Install it: pip install "parlorbot[translations]"')
    from parlorbot.builtins.authoring import catalogues, originals

    package = "parlorbot" if name == "parlorbot" else installed(program, name.lower()).package
    found = originals.extract(package, [it for game in program.games for it in game.commands])
    folder = found.folder / "locales"
    have = {each.parts[-3] for each in folder.glob(f"*/LC_MESSAGES/{package}.po")}
    if not (have or languages):
        raise CannotRun(
            f"{name} has no translations yet. Add one: parlorbot translations {name} de"
        )
    faults = list(found.faults)
    for code in sorted(have | set(map(catalogues.read_language, languages))):
        path = folder / code / "LC_MESSAGES" / f"{package}.po"
        if check and code not in have:
            raise CannotRun(f"{name} has no catalogue for {code}. Leave out --check to add it.")
        report = catalogues.review(path, code, found, write=not check)
        print(f"{path}: {report.translated} of {len(found.template)} translated")
        faults += [f"{code}: {each}" for each in report.faults]
    print(*faults, sep="\n", end="\n" if faults else "")
    return 1 if faults else 0
