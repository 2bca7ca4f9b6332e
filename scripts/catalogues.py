"""Keeps the catalogues in step with the source: extracts the messages, and compiles each .po file.

With --check it writes nothing, and fails if a catalogue is out of date, incomplete or wrong.
"""

import argparse
import io
import json
import sys
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from string import Formatter

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
CATALOGUES = ROOT / "crazy8_widget" / "language" / "catalogues"
FRONT_END_LIST = CATALOGUES.with_name("front_end.json")
MAINTAINERS = "The crazy8-widget maintainers"
SOURCES = {"python": "crazy8_widget/**/*.py", "javascript": "js/src/**/*.ts"}
FUNCTIONS = ("gettext", "ngettext", "pgettext", "npgettext")
KEYWORDS = {name: DEFAULT_KEYWORDS[name] for name in FUNCTIONS} | {"gettext_noop": None}


def extract_messages() -> Catalog:
    """Return every message in the Python and TypeScript source, with no translations."""
    template = Catalog()
    for syntax, pattern in SOURCES.items():
        for file in sorted(ROOT.glob(pattern)):
            place = (file.relative_to(ROOT).as_posix(), None)
            found = extract_from_file(
                syntax,
                file,
                KEYWORDS,
                comment_tags=["Translators:"],
                options={"jsx": False, "parse_template_string": True},
            )
            for _line, text, comments, context in found:
                template.add(text, locations=[place], auto_comments=comments, context=context)
    return template


def front_end_list(template: Catalog) -> bytes:
    """Return the file that lists the front end's messages, which Python translates for a page."""
    messages, plurals = [], {}
    for message in template:
        if not any(file.startswith("js/") for file, _line in message.locations):
            continue
        if message.pluralizable:
            singular, plural = message.id
            plurals[singular] = plural
        elif message.context:
            messages.append(f"{message.context}|{message.id}")
        else:
            messages.append(str(message.id))
    listed = {"messages": sorted(messages), "plurals": plurals}
    return (json.dumps(listed, indent=1, sort_keys=True) + "\n").encode()


def updated(catalogue: Catalog, template: Catalog) -> Catalog:
    """Give a catalogue the template's messages, keeping its translations of those that stay."""
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        # Babel takes "50% of" for a %-format, and places are checked here in any case.
        message.flags &= {"fuzzy"}
    return catalogue


def files_for(catalogue: Catalog, po_file: Path) -> dict[Path, bytes]:
    """Return what a catalogue's .po file and its .mo file should hold."""
    po, mo = io.BytesIO(), io.BytesIO()
    write_po(po, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    write_mo(mo, catalogue)
    return {po_file: po.getvalue(), po_file.with_suffix(".mo"): mo.getvalue()}


def places(text: str) -> set[str]:
    """Return the names of the places in a message, such as "card" in "Play {card}."."""
    return {
        name for _text, name, _format, _conversion in Formatter().parse(text) if name is not None
    }


def forms(text: str | Sequence[str]) -> list[str]:
    """Return a message's one form, or its singular and plural forms."""
    return [text] if isinstance(text, str) else list(text)


def fault_in(message: Message) -> str | None:
    """Return what is wrong with a message's translation, or None if nothing is."""
    originals = forms(message.id)
    translations = forms(message.string or "")
    if message.fuzzy or not all(translations):
        return "has no translation"
    allowed = set().union(*map(places, originals))
    # The form for one may spell its number out, as "a card" does for "{count} cards".
    required = allowed - {"count"} if message.pluralizable else allowed
    try:
        used = [places(translation) for translation in translations]
    except ValueError:
        return "has a translation with a stray brace"
    if any(not required <= names <= allowed for names in used) or used[-1] < places(originals[-1]):
        return f"must have the places {sorted(allowed)} in its translation"
    return None


def faults_in(catalogue: Catalog, po_file: Path) -> Iterator[str]:
    """Yield a line for each message whose translation is missing or has the wrong places."""
    for message in catalogue:
        fault = fault_in(message) if message.id else None
        if fault:
            yield f"{po_file.name}: {message.id!r} {fault}."


def add_language(code: str) -> None:
    """Write an empty catalogue for a language."""
    po_file = CATALOGUES / f"{code}.po"
    if po_file.exists():
        sys.exit(f"{po_file.name} exists already.")
    try:
        locale = Locale.parse(code)
    except (ValueError, UnknownLocaleError):
        sys.exit(f"{code!r} is no language's code. Give one such as de or pt_BR.")
    catalogue = Catalog(
        locale,
        header_comment=f"# crazy8-widget in {locale.english_name}.",
        project="crazy8-widget",
        version="1",
        msgid_bugs_address=MAINTAINERS,
        revision_date=datetime.now(UTC),
        last_translator=MAINTAINERS,
        language_team=MAINTAINERS,
        fuzzy=False,
    )
    CATALOGUES.mkdir(exist_ok=True)
    with po_file.open("wb") as file:
        write_po(file, catalogue)


def process(po_file: Path, template: Catalog, check_only: bool) -> list[str]:
    """Bring one language's files up to date, or only check them. Return a line for each fault."""
    with po_file.open("rb") as file:
        catalogue = updated(read_po(file, abort_invalid=True), template)
    faults = list(faults_in(catalogue, po_file))
    return faults + write_or_check(files_for(catalogue, po_file), check_only)


def write_or_check(files: dict[Path, bytes], check_only: bool) -> list[str]:
    """Write some files, or only return a line for each that does not hold what it should."""
    faults = []
    for path, contents in files.items():
        if not check_only:
            path.write_bytes(contents)
        elif not path.exists() or path.read_bytes() != contents:
            faults.append(f"{path.name} is out of date. Run `make catalogues`.")
    return faults


def main() -> int:
    """Run the command, and return its exit status."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing")
    parser.add_argument("--add", metavar="CODE", help="start a catalogue for a new language")
    options = parser.parse_args()
    if options.add:
        add_language(options.add)
    template = extract_messages()
    faults = write_or_check({FRONT_END_LIST: front_end_list(template)}, options.check)
    for po_file in sorted(CATALOGUES.glob("*.po")):
        faults += process(po_file, template, options.check)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
