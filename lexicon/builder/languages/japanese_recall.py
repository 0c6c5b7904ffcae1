"""Measuring the Japanese pack against IPADIC, a dictionary that it was not built from."""

from collections.abc import Collection

from janome.tokenizer import Tokenizer
from wordfreq import top_n_list

from parlorbot_lexicon import fold, get_language, is_word, read_message

_COMMON_NOUNS = ("名詞,一般", "名詞,サ変接続")
_REMARKS = ("感動詞", "フィラー", "形容詞,自立", "動詞,自立", "副詞")


def main() -> None:
    japanese, tokenizer = get_language("ja"), Tokenizer()
    tokens = [each for each in top_n_list("ja", 20_000) if not each.isascii()]
    parsed = {each: [*tokenizer.tokenize(each)] for each in tokens}
    whole = {each: parts[0] for each, parts in parsed.items() if len(parts) == 1}
    nouns = {
        each: fold(token.reading, "ja")
        for each, token in whole.items()
        if token.part_of_speech.startswith(_COMMON_NOUNS) and token.reading != "*"
    }
    remarks = [
        each
        for each, token in whole.items()
        if token.part_of_speech.startswith(_REMARKS) and token.base_form == each
    ]
    taken = [each for each in nouns if is_word(each, "ja")]
    _show("all tokens taken", [each for each in tokens if is_word(each, "ja")], tokens)
    _show("common nouns taken as written", taken, nouns)
    _show("the same, in kana", [each for each in nouns if is_word(nouns[each], "ja")], nouns)
    agreed = [each for each in taken if nouns[each] in japanese.readings(each)]
    _show("IPADIC's reading is among ours", agreed, taken)
    first = [each for each in taken if nouns[each] == japanese.readings(each)[0]]
    _show("and is our first", first, taken)
    sure = [each for each in remarks if read_message(each, "ja").is_sure]
    _show("exclamations, adjectives, adverbs and verbs read as sure moves", sure, remarks)


def _show(what: str, part: Collection[str], whole: Collection[str]) -> None:
    print(f"{what}: {len(part):,} of {len(whole):,} ({len(part) / len(whole):.1%})")


if __name__ == "__main__":
    main()
