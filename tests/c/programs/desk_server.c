// Serves the `keyboard` or the `scale` service of the contract `desk` on standard input and output.

#include "check.h"
#include "desk_contract.h"

static uint8_t out[DESK_KEYBOARD_MAX_ENCODED_FRAME_LEN];
static size_t written;

#define OUT out, sizeof out, &written

static void send_frame(void) {
    fwrite(out, 1, written, stdout);
    fflush(stdout);
    written = 0;
}

static void serve_keyboard(const desk_keyboard_request *request) {
    static uint8_t layer = 3;
    // A call of `close` with no number waits, and is answered after the next one.
    static desk_caller waiting;
    const desk_caller *caller = &request->caller;
    switch (request->tag) {
    case desk_keyboard_request_none:
        break;
    case desk_keyboard_request_GetLayer:
        desk_keyboard_reply_get_layer(caller, &layer, OUT);
        break;
    case desk_keyboard_request_Double:
        desk_keyboard_reply_double(caller, &(uint64_t){2 * (uint64_t)request->as.double_}, OUT);
        break;
    case desk_keyboard_request_Label: {
        const desk_keyboard_label_response_t label = {true, {DESK_STRING_OF("Esc")}};
        const desk_keyboard_label_response_t error = {false, {.err = request->as.label.column}};
        desk_keyboard_reply_label(caller, request->as.label.row == 0 ? &label : &error, OUT);
        break;
    }
    case desk_keyboard_request_Close:
        if (request->as.close.is_some) {
            desk_keyboard_reply_close(caller, &request->as.close, OUT);
            send_frame();
            desk_keyboard_reply_close(&waiting, &(desk_option_u8){true, 100}, OUT);
        } else {
            waiting = *caller;
            desk_keyboard_to_stream_wake(OUT);
        }
        break;
    case desk_keyboard_request_Reset:
        layer = 0;
        desk_keyboard_to_stream_layer(&layer, OUT);
        break;
    }
}

static void serve_scale(const desk_scale_request *request) {
    if (request->tag == desk_scale_request_Double) {
        desk_scale_reply_double(&request->caller, &(uint64_t){2 * (uint64_t)request->as.double_}, OUT);
    } else if (request->tag == desk_scale_request_Tare) {
        desk_scale_to_stream_weight(&(float){0.25f}, OUT);
        send_frame();
        desk_scale_reply_tare(&request->caller, OUT);
    }
}

int main(int count, char **arguments) {
    static desk_keyboard_dispatcher keyboard;
    static desk_scale_dispatcher scale;
    CHECK(count == 2);
    const bool is_keyboard = strcmp(arguments[1], "keyboard") == 0;
    for (uint8_t byte; fread(&byte, 1, 1, stdin) == 1;) {
        desk_bytes input = {&byte, 1};
        desk_keyboard_request key_request;
        desk_scale_request scale_request;
        if (is_keyboard && desk_keyboard_dispatch(&keyboard, &input, &key_request)) {
            serve_keyboard(&key_request);
        } else if (!is_keyboard && desk_scale_dispatch(&scale, &input, &scale_request)) {
            serve_scale(&scale_request);
        }
        send_frame();
    }
    return 0;
}
