// Tests dispatchers on hand-made packets. It links the libraries of two contracts, and is also C++.

#include "check.h"
#include "desk_contract.h"
#include "lamp_contract.h"

static uint8_t out[LAMP_LAMP_MAX_ENCODED_FRAME_LEN];
static size_t written;
static lamp_lamp_request request;

#define OUT out, sizeof out, &written
#define BYTES(literal) (const uint8_t *)(literal), sizeof(literal) - 1
#define CHECK_WRITTEN(literal) CHECK(written == sizeof(literal) - 1 && memcmp(out, literal, written) == 0)

/// Checks that the dispatcher itself deals with `packet`, with this status and this reply.
#define CHECK_ANSWER(packet, expected, reply)                                              \
    lamp_lamp_dispatch_packet(BYTES(packet), &request, OUT);                               \
    CHECK(request.tag == lamp_lamp_request_none && request.status.kind == LAMP_##expected); \
    CHECK_WRITTEN(reply)

// The keys of postcard-rpc's ping and error, whole and folded to four and to two bytes.
#define PING_8 "\x91\x7c\x6c\xf2\x24\xef\xed\xe8"
#define PING_4 "\xed\x9e\xcb\x05"
#define PING_2 "\x73\xce"
#define ERROR_8 "\x35\xb3\x33\xd5\x68\xaf\x65\x9b"
#define ERROR_2 "\x60\x39"
#define ECHO_8 "\x28\x25\x7b\x5f\x24\x87\x8d\xbc"
#define BRIGHTNESS_8 "\x48\x69\x7e\xa0\xdf\xe7\x0e\x72"

static void test_replies_that_the_dispatcher_writes(void) {
    CHECK_ANSWER("\xe0" PING_8 "\1\2\3\4*", OK, "\xe0" PING_8 "\1\2\3\4*");
    CHECK_ANSWER("\x90" PING_4 "\1\2*", OK, "\x90" PING_4 "\1\2*");
    CHECK_ANSWER("\x40" PING_2 "\7*ignored", OK, "\x40" PING_2 "\7*");
    CHECK_ANSWER("\x40" PING_2 "\7", ERROR_BAD_PAYLOAD, "\x40" ERROR_2 "\7\2");
    CHECK(request.status.cause.kind == LAMP_ERROR_UNEXPECTED_END);
    CHECK_ANSWER("\xc0" "no such!" "\7", ERROR_UNKNOWN_KEY, "\xc0" ERROR_8 "\7\4");
    CHECK_ANSWER("\x00\xbd\7*", ERROR_KEY_TOO_SMALL, "\x40" ERROR_2 "\7\6");
    // A topic has no reply, and a faulty header gives nothing to reply to.
    CHECK_ANSWER("\xc0" BRIGHTNESS_8 "\7", ERROR_BAD_PAYLOAD, "");
    CHECK_ANSWER("\x41" PING_2 "\7*", ERROR_BAD_RPC_HEADER, "");
    CHECK_ANSWER("\x70" PING_2 "12345678*", ERROR_BAD_RPC_HEADER, "");
    CHECK_ANSWER("\x40" PING_2, ERROR_BAD_RPC_HEADER, "");
    CHECK_ANSWER("", ERROR_BAD_RPC_HEADER, "");
}

static void test_replies_that_the_server_writes(void) {
    static const uint8_t large[LAMP_LAMP_MAX_FRAME] = {0};
    lamp_lamp_dispatch_packet(BYTES("\xd0" ECHO_8 "\x34\x12\2hi"), &request, OUT);
    CHECK(request.tag == lamp_lamp_request_Echo && request.caller.sequence == 0x1234 && written == 0);
    CHECK(lamp_lamp_reply_echo(&request.caller, &request.as.echo, OUT).kind == LAMP_OK);
    CHECK_WRITTEN("\xd0" ECHO_8 "\x34\x12\2hi");
    const lamp_bytes too_long = {large, sizeof large};
    CHECK(lamp_lamp_reply_echo(&request.caller, &too_long, OUT).kind == LAMP_ERROR_TOO_LONG);
    CHECK_WRITTEN("\xd0" ERROR_8 "\x34\x12\3");

    const lamp_Sample sample = {1, -1};
    CHECK(lamp_lamp_to_packet_sample(&sample, OUT).kind == LAMP_OK);
    CHECK(written == 15 && out[0] == 0xe0 && memcmp(out + 9, "\0\0\0\0\1\1", 6) == 0);
}

static void test_a_service_with_its_own_header(void) {
    desk_datagrams_request call;
    desk_datagrams_dispatch_packet(BYTES("\xff\xff\xff\xff\xff\1\x15"), &call);
    CHECK(call.tag == desk_datagrams_request_Double && call.as.double_ == 21);
    const uint64_t doubled = 42;
    CHECK(desk_datagrams_reply_double(&call.caller, &doubled, OUT).kind == DESK_OK);
    CHECK_WRITTEN("\xff\xff\xff\xff\xff\1*");
    desk_datagrams_dispatch_packet(BYTES("\0\x15"), &call);
    CHECK(call.tag == desk_datagrams_request_none && call.status.kind == DESK_ERROR_BAD_HEADER);
}

int main(void) {
    test_replies_that_the_dispatcher_writes();
    test_replies_that_the_server_writes();
    test_a_service_with_its_own_header();
    printf("passed\n");
    return 0;
}
