// Tests what the members of decoded values hold, what writers refuse, and the defaults, on the
// contract `showcase`. Comparing with Rust shows only that bytes come back as they were.

#define SHOWCASE_CONTRACT_DEPRECATED(why)

#include "check.h"
#include "showcase_contract.h"

static uint8_t out[300];
static size_t written;
static uint8_t memory[3000];
static showcase_arena arena;

/// A string literal of bytes, as the first two arguments of a decoder.
#define BYTES(literal) (const uint8_t *)(literal), sizeof(literal) - 1
#define OUT out, sizeof out, &written
#define CHECK_KIND(call, expected) CHECK((call).kind == SHOWCASE_##expected)
#define CHECK_WRITES(call, literal) \
    CHECK((call).kind == SHOWCASE_OK && written == sizeof(literal) - 1 && memcmp(out, literal, written) == 0)

static showcase_arena *empty_arena(void) {
    // The odd address shows that the reader aligns what it allocates.
    arena = showcase_arena_of(memory + 1, sizeof memory - 1);
    return &arena;
}

static bool is_text(showcase_string string, const char *text) {
    return string.length == strlen(text) && memcmp(string.data, text, string.length) == 0;
}

static void test_numbers(void) {
#define NUMBERS "\xc8\xff\xff\xff\xff\x0f\x83\x80\x80\x80\x80\x01\x85\x80\x80\x80\x80\x80\x80\x80\x80\x04\x1f\x90\0\0\xc0\x3f"
    showcase_numbers_t value;
    CHECK_KIND(showcase_numbers_decode(BYTES(NUMBERS), &value), OK);
    CHECK(value.byte == 200 && value.small_ == INT32_MIN && value.large == -17179869186);
    CHECK(value.huge.low == 5 && value.huge.high == 2 && value.port == 8080 && value.ratio == 1.5f);
    CHECK_WRITES(showcase_numbers_encode(&value, OUT), NUMBERS);
    value.port = 0;
    const showcase_status status = showcase_numbers_encode(&value, OUT);
    CHECK(status.kind == SHOWCASE_ERROR_UNEXPECTED_ZERO && status.offset == 22 && written == 0);
    CHECK(strcmp(showcase_status_name(status.kind), "UnexpectedZero") == 0);
    CHECK_KIND(showcase_numbers_decode(NULL, 0, &value), ERROR_UNEXPECTED_END);
}

static void test_text(void) {
#define TEXT "\2hi\4\xf0\x9f\x98\x80\2\xc3\xa9\1\7"
    static const uint8_t message[] = TEXT;
    showcase_text_t value;
    memset(&value, 0xff, sizeof value);
    CHECK_KIND(showcase_text_decode(message, sizeof message - 1, &value), OK);
    CHECK(value._0.data == (const char *)message + 1 && value._0.length == 2 && value._1 == 0x1f600);
    CHECK(strcmp(value._2.data, "\xc3\xa9") == 0 && value._2.length == 2 && value._3.data == message + 12);
    CHECK_WRITES(showcase_text_encode(&value, OUT), TEXT);

    showcase_text_t wrong = value;
    wrong._2.length = 5;
    CHECK_KIND(showcase_text_encode(&wrong, OUT), ERROR_BOUND_EXCEEDED);
    wrong._2.length = 1;
    CHECK_KIND(showcase_text_encode(&wrong, OUT), ERROR_BAD_UTF8);
    wrong = value;
    wrong._1 = 0xd800;
    CHECK_KIND(showcase_text_encode(&wrong, OUT), ERROR_BAD_CHAR);
    wrong = value;
    wrong._3.data = NULL;
    CHECK_KIND(showcase_text_encode(&wrong, OUT), ERROR_NULL_POINTER);
    CHECK_KIND(showcase_text_encode(&value, NULL, 0, &written), ERROR_BUFFER_TOO_SMALL);
}

static void test_variants(void) {
#define COMMANDS "\3\1\xff\2\2\1x\1\3\7\1\2no"
    showcase_commands_t list;
    CHECK_KIND(showcase_commands_decode_in(BYTES(COMMANDS), empty_arena(), &list), OK);
    CHECK(list.length == 3 && list.data[0].tag == showcase_Command_Move);
    CHECK(list.data[0].as.move.x == -1 && list.data[0].as.move.y == 2);
    CHECK(is_text(list.data[1].as.label.tag, "x") && list.data[1].as.label.level == 2);
    CHECK(!list.data[2].as.reply._1.is_ok && is_text(list.data[2].as.reply._1.as.err, "no"));

    showcase_Command command = showcase_Command_Label_default;
    const showcase_commands_t one = {&command, 1};
    CHECK_WRITES(showcase_commands_encode(&one, OUT), "\1\2\0\0");
    command.as.label.level = (showcase_Level)3;
    CHECK_KIND(showcase_commands_encode(&one, OUT), ERROR_UNKNOWN_VARIANT);
    command.tag = (showcase_Command_tag)5;
    CHECK_KIND(showcase_commands_encode(&one, OUT), ERROR_UNKNOWN_VARIANT);
    command.tag = showcase_Command_Play;
    CHECK_KIND(showcase_commands_encode(&one, OUT), ERROR_PENDING);
}

static void test_maps_and_sets(void) {
    showcase_by_name_t map;
    CHECK_KIND(showcase_by_name_decode_in(BYTES("\4\1b\1\2ab\2\1b\3\1a\4"), empty_arena(), &map), OK);
    CHECK(map.length == 3 && is_text(map.data[0].key, "a") && is_text(map.data[1].key, "ab"));
    CHECK(map.data[2].value == 3);

    showcase_entry_string_u8 entries[] = {{SHOWCASE_STRING_OF("b"), 1}, {SHOWCASE_STRING_OF("a"), 2}};
    const showcase_by_name_t unsorted = {entries, 2};
    CHECK_WRITES(showcase_by_name_encode(&unsorted, OUT), "\2\1a\2\1b\1");
    entries[1].key = entries[0].key;
    CHECK_KIND(showcase_by_name_encode(&unsorted, OUT), ERROR_DUPLICATE_KEY);
    entries[1].key.data = NULL;
    CHECK_KIND(showcase_by_name_encode(&unsorted, OUT), ERROR_NULL_POINTER);

    // Variants sort by their values, and a set with a bound keeps its order.
    static const showcase_Level levels[] = {showcase_Level_High, showcase_Level_None};
    showcase_keyed_t keyed = {{NULL, 0}, {levels, 2}, {NULL, 0}, {{9, 4, 9}, 2}};
    CHECK_WRITES(showcase_keyed_encode(&keyed, OUT), "\0\2\1\0\0\2\x09\4");
    keyed.recent.length = SHOWCASE_MAX_KEYS;
    CHECK_KIND(showcase_keyed_encode(&keyed, OUT), ERROR_DUPLICATE_KEY);
    keyed.recent.length = SIZE_MAX;
    CHECK_KIND(showcase_keyed_encode(&keyed, OUT), ERROR_BOUND_EXCEEDED);
}

/// A reader sorts in place, so this tries many orders with repeats. A key's last value must win.
static void test_sorting(void) {
    uint32_t seed = 1;
    for (uint8_t count = 1; count < 90; count++) {
        uint8_t message[1 + 3 * 90] = {count};
        uint8_t last_value[26] = {0};
        for (uint8_t i = 0; i < count; i++) {
            seed = seed * 1664525 + 1013904223;
            const uint8_t letter = (uint8_t)((seed >> 16) % 26);
            const uint8_t entry[] = {1, (uint8_t)('a' + letter), last_value[letter] = (uint8_t)(i + 1)};
            memcpy(message + 1 + 3 * i, entry, sizeof entry);
        }
        showcase_by_name_t map;
        CHECK_KIND(showcase_by_name_decode_in(message, 1u + 3u * count, empty_arena(), &map), OK);
        size_t position = 0;
        for (int letter = 0; letter < 26; letter++) {
            if (last_value[letter] == 0) continue;
            CHECK(position < map.length && map.data[position].key.data[0] == 'a' + letter);
            CHECK(map.data[position++].value == last_value[letter]);
        }
        CHECK(position == map.length);
    }
}

static void test_recursion(void) {
    uint8_t message[SHOWCASE_CONTRACT_MAX_DEPTH + 1] = {0};
    memset(message, 1, SHOWCASE_CONTRACT_MAX_DEPTH);
    showcase_chain_t chain;
    const showcase_status status = showcase_chain_decode_in(message, sizeof message, empty_arena(), &chain);
    CHECK(status.kind == SHOWCASE_ERROR_TOO_DEEP && status.offset == SHOWCASE_CONTRACT_MAX_DEPTH && arena.used == 0);
    CHECK_KIND(showcase_chain_decode_in(message + 1, sizeof message - 1, &arena, &chain), OK);
    CHECK(chain.value.is_some && chain.value.value->value.is_some && arena.used > 0);
    CHECK(showcase_chain_encode(&chain, OUT).kind == SHOWCASE_OK && written == SHOWCASE_CONTRACT_MAX_DEPTH);

    CHECK_KIND(showcase_chain_decode_in(BYTES("\1\0"), NULL, &chain), ERROR_TOO_MUCH_MEMORY);
    chain.value.is_some = true;
    chain.value.value = &chain;
    CHECK_KIND(showcase_chain_encode(&chain, OUT), ERROR_TOO_DEEP);
    chain.value.value = NULL;
    CHECK_KIND(showcase_chain_encode(&chain, OUT), ERROR_NULL_POINTER);
}

static void test_defaults_and_flags(void) {
    static const showcase_Defaults defaults = showcase_Defaults_default;
    CHECK_WRITES(showcase_defaults_encode(&defaults, OUT),
                 "\1\xff\xff\xff\xff\xff\xff\xff\xff\xff\1\0\x09\"\\\xc3\xa9\xf0\x9f\x98\x80\n"
                 "\xcd\xcc\xcc\x3d\0\0\x80\xff\0\0\0\x80\1\1a\1\xff\1\0\0\0\0\0\0\0\0\0\0");
#ifndef __AVR__
    static const showcase_Nans nans = showcase_Nans_default;
    CHECK_WRITES(showcase_await_encode(&nans, OUT), "\1\0\xc0\xff\x23\1\0\0\0\0\xf8\x7f");
#endif
    showcase_Panel panel = showcase_Panel_default;
    CHECK(panel.lamps == showcase_TestLamps_Name && panel.groups.data[1] == (showcase_TestLamps_5g | 8));
    CHECK_KIND(showcase_panel_decode_in(BYTES("\2\0\0\x80\0\x7f\0\0\0\0"), empty_arena(), &panel), OK);
    CHECK(panel.lamps == (showcase_TestLamps_None | showcase_TestLamps_5g) && panel.fault == showcase_Fault_Other);
    CHECK(strcmp(SHOWCASE_CONTRACT_VERSION, "1.0.0-beta.2") == 0);
}

static void test_envelopes(void) {
#define OLD_SETTINGS "\1\x32\xc8\2\5\6"
    showcase_settings_t value;
    CHECK_KIND(showcase_settings_decode_in(BYTES(OLD_SETTINGS), empty_arena(), &value), OK);
    CHECK(value.format == SHOWCASE_SETTINGS_FORMAT_VERSION && value.percent == 50);
    CHECK(value.level.is_some && value.level.value == 200 && value.marks.data[1] == 6);
    CHECK(value.tags.length == 1 && is_text(value.tags.data[0], "new") && arena.used == 0);
    CHECK_WRITES(showcase_settings_encode(&value, OUT), "\2\1\xc8\1\2\5\6\1\3new");
    CHECK_WRITES(showcase_settings_encode_at(&value, 1, OUT), OLD_SETTINGS);
    CHECK_KIND(showcase_settings_encode_at(&value, 3, OUT), ERROR_UNSUPPORTED_FORMAT);
    value.level.value = 256;
    CHECK_KIND(showcase_settings_encode_at(&value, 1, OUT), ERROR_VALUE_NOT_IN_FORMAT);

    CHECK_KIND(showcase_settings_decode_in(BYTES("\1\0\0\1\0"), &arena, &value), ERROR_UNEXPECTED_ZERO);
    uint16_t format;
    CHECK(showcase_settings_peek_format(BYTES("\xac\2rest"), &format).kind == SHOWCASE_OK && format == 300);
}

static void test_packed_records(void) {
#define SAMPLE "\1\2\0\0\0\0\0\x80\xfe\xff\0\1"
    showcase_samples_t samples;
    CHECK_KIND(showcase_samples_decode_in(BYTES(SAMPLE SAMPLE), empty_arena(), &samples), OK);
    CHECK(samples.length == 2 && samples.data[1].at == 0x8000000000000201u);
    CHECK(samples.data[1].level[0] == -2 && samples.data[1].level[1] == 256);
    const showcase_status status = showcase_samples_decode_in(BYTES(SAMPLE "x"), &arena, &samples);
    CHECK(status.kind == SHOWCASE_ERROR_PARTIAL_RECORD && status.offset == SHOWCASE_SAMPLES_RECORD_SIZE);
}

/// Feeds what `out` holds to a new reader, which must find one frame in it.
static showcase_frame_status read_back(showcase_uart_frame *frame) {
    static showcase_uart_frame_reader reader;
    showcase_bytes input = {out, written};
    showcase_frame_status status;
    CHECK(showcase_uart_feed_in(&reader, &input, empty_arena(), frame, &status) && input.length == 0);
    CHECK(showcase_uart_finish(&reader) == SHOWCASE_OK);
    return status;
}

static void test_frames(void) {
    static const uint8_t blob[SHOWCASE_UART_MAX_FRAME] = {1, 0, 2};
    showcase_uart_frame frame = {.header = {.seq = 9}, .tag = showcase_uart_message_Blob, .as.blob = {blob, 3}};
    showcase_uart_frame received;
    CHECK_KIND(showcase_uart_encode_frame(&frame, OUT), OK);
    CHECK(read_back(&received).kind == SHOWCASE_OK && received.tag == showcase_uart_message_Blob);
    CHECK(received.header.seq == 9 && received.header.kind == 3 && received.as.blob.data[2] == 2);

    frame.as.blob.length = SHOWCASE_UART_MAX_FRAME - 3;
    CHECK_KIND(showcase_uart_encode_frame(&frame, OUT), ERROR_TOO_LONG);
    frame.as.blob.length = sizeof blob;
    CHECK_KIND(showcase_uart_encode_frame(&frame, out, SHOWCASE_UART_MAX_ENCODED_FRAME_LEN - 1, &written), ERROR_TOO_LONG);
    frame.tag = (showcase_uart_message)4;
    CHECK_KIND(showcase_uart_encode_frame(&frame, OUT), ERROR_UNKNOWN_VARIANT);

    memcpy(out + 1, (const uint8_t[]){0, 1, 1, 9}, 4);
    CHECK_KIND(showcase_uart_encode_content(out + 1, 4, OUT), OK);
    const showcase_frame_status status = read_back(&received);
    CHECK(status.kind == SHOWCASE_ERROR_BAD_PAYLOAD && status.cause.kind == SHOWCASE_ERROR_UNKNOWN_VARIANT);
    CHECK(status.cause.offset == 1);
    CHECK_KIND(showcase_uart_encode_content(BYTES("\0\x63"), OUT), OK);
    CHECK(read_back(&received).kind == SHOWCASE_ERROR_UNKNOWN_ID && received.header.kind == 99);
}

int main(void) {
    start_test();
    test_numbers();
    test_text();
    test_variants();
    test_maps_and_sets();
    test_sorting();
    test_recursion();
    test_defaults_and_flags();
    test_envelopes();
    test_packed_records();
    test_frames();
    printf("passed\n");
    stop_test();
    return 0;
}
