"""Writes `subjects.inc`, the tables through which `programs/checks.h` reaches any contract."""

import re


def write_subjects(library):
    """Writes the tables, and returns the names in them: the payloads, channels and then services."""
    payloads = library.sections("payload")
    channels = library.sections("channel")
    services = {name: text for name, text in library.sections("service").items() if "_dispatch" in text}
    functions = []
    tables = []
    kinds = [("payload", payloads, payload), ("channel", channels, channel), ("service", services, service)]
    for kind, sections, describe in kinds:
        rows = []
        for number, text in enumerate(sections.values()):
            code, row = describe(f"{kind}{number}", text)
            functions.append(code)
            rows.append(f"    {{{row}}},\n")
        # C has no empty array, so each table ends in a row that is not counted.
        tables.append(f"static const {kind}_subject {kind}s[] = {{\n{''.join(rows)}    {{0}}\n}};")
        tables.append(f"enum {{ {kind.upper()}_COUNT = {len(rows)} }};")
    (library.folder / "subjects.inc").write_text("\n".join(functions + tables) + "\n")
    (library.folder / "contract.h").write_text(
        f"#define {library.prefix.upper()}_CONTRACT_DEPRECATED(why)\n"
        f'#include "{library.header.name}"\n'
        f"#define NAME(name) {library.prefix}_##name\n"
        f"#define MACRO(name) {library.prefix.upper()}_##name\n"
        f"#define HAS_FRAMES {int(bool(channels or services))}\n"
    )
    return [(kind, name) for kind, sections, _ in kinds for name in sections]


def function(text, suffix):
    """Finds the function that ends in `suffix`. Returns its stem, its name, and its arena argument."""
    found = re.search(rf"^\w+ ((\w+)_{suffix}(_in)?)\(", text, re.MULTILINE)
    return found and (found[2], found[1], "arena, " if found[3] else "")


def macro(text, suffix, otherwise):
    found = re.search(rf"^#define (\w+_{suffix}) ", text, re.MULTILINE)
    return found[1] if found else otherwise


def payload(name, text):
    stem, decode, arena = function(text, "decode")
    encode_at = f"format >= 0 ? {stem}_encode_at(value, (uint16_t)format, OUTPUT) : " * ("_encode_at(" in text)
    code = (
        f"DECODER({name}_decode) {{ return {decode}(bytes, length, {arena}value); }}\n"
        f"ENCODER({name}_encode) {{ return {encode_at}{stem}_encode(value, OUTPUT); }}"
    )
    formats = [macro(text, "OLDEST_FORMAT_VERSION", "0"), macro(text, "FORMAT_VERSION", "-1")]
    longest = macro(text, "MAX_ENCODED_LEN", "SIZE_MAX")
    return code, ", ".join([f"sizeof({stem}_t)", f"{name}_decode", f"{name}_encode", longest, *formats])


def channel(name, text):
    stem, _, _ = function(text, "encode_frame")
    code = f"ENCODER({name}_encode) {{ return {stem}_encode_frame(value, OUTPUT); }}\n"
    if is_stream := function(text, "feed"):
        _, feed, arena = is_stream
        code += f"FEEDER({name}_feed) {{ return {feed}(reader, input, {arena}frame, status); }}\n"
        code += f"FINISHER({name}_finish) {{ return {stem}_finish(reader); }}"
        reader = [f"sizeof({stem}_frame_reader)", f"{name}_finish"]
    else:
        _, decode, arena = function(text, "decode_frame")
        code += f"FEEDER({name}_feed) {{ *status = {decode}(input->data, input->length, {arena}frame); return true; }}"
        reader = ["0", "NULL"]
    longest = macro(text, "MAX_ENCODED_FRAME_LEN", None)
    return code, ", ".join([f"sizeof({stem}_frame)", f"{name}_feed", f"{name}_encode", longest, *reader])


def service(name, text):
    # Only a postcard-rpc dispatcher writes replies itself.
    output = ", OUTPUT" * bool(re.search(r"_dispatch\w*\([^)]*written\)", text))
    if is_stream := function(text, "dispatch"):
        stem, dispatch, arena = is_stream
        body = f"return {dispatch}(dispatcher, input, {arena}request{output});"
        size = f"sizeof({stem}_dispatcher)"
    else:
        stem, dispatch, arena = function(text, "dispatch_packet")
        body = f"{dispatch}(input->data, input->length, {arena}request{output}); return false;"
        size = "1"
    longest = macro(text, "MAX_ENCODED_FRAME_LEN", None)
    return f"DISPATCHER({name}_dispatch) {{ {body} }}", f"sizeof({stem}_request), {size}, {name}_dispatch, {longest}"
