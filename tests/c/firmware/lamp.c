// Firmware for the `lamp` service: it serves postcard-rpc calls over a UART.

#include "board.h"
#include "lamp_contract.h"

enum { LED_COUNT = 4 };

static uint8_t leds[LED_COUNT][3];
static uint8_t brightness;

static uint8_t out[LAMP_LAMP_MAX_ENCODED_FRAME_LEN];
static size_t written;

static void set_led(const lamp_caller *caller, const lamp_SetLed *request) {
    lamp_lamp_set_led_response_t response = {.is_ok = request->index < LED_COUNT};
    if (response.is_ok) {
        for (size_t i = 0; i < 3; i++) leds[request->index][i] = request->rgb[i];
    } else {
        response.as.err.tag = lamp_LedError_NoSuchLed;
        response.as.err.as.no_such_led = request->index;
    }
    lamp_lamp_reply_set_led(caller, &response, out, sizeof out, &written);
}

static void get_led(const lamp_caller *caller, uint8_t index) {
    lamp_lamp_get_led_response_t response = {.is_some = index < LED_COUNT};
    for (size_t i = 0; response.is_some && i < 3; i++) response.value[i] = leds[index][i];
    lamp_lamp_reply_get_led(caller, &response, out, sizeof out, &written);
}

static void send_samples(uint16_t count) {
    static const lamp_string log_line = LAMP_STRING_OF("burst");
    for (lamp_Sample sample = {0, 2150}; sample.number < count; sample.number++) {
        lamp_lamp_to_stream_sample(&sample, out, sizeof out, &written);
        uart_write(out, written);
    }
    lamp_lamp_to_stream_logging(&log_line, out, sizeof out, &written);
    uart_write(out, written);
}

static void serve(const lamp_lamp_request *request) {
    static const lamp_Info info = {LAMP_STRING_OF("lamp"), LED_COUNT};
    const lamp_caller *caller = &request->caller;
    switch (request->tag) {
    case lamp_lamp_request_none:
        break;
    case lamp_lamp_request_SetLed:
        set_led(caller, &request->as.set_led);
        break;
    case lamp_lamp_request_GetLed:
        get_led(caller, request->as.get_led);
        break;
    case lamp_lamp_request_Info:
        lamp_lamp_reply_info(caller, &info, out, sizeof out, &written);
        break;
    case lamp_lamp_request_Echo:
        lamp_lamp_reply_echo(caller, &request->as.echo, out, sizeof out, &written);
        break;
    case lamp_lamp_request_Delay:
        // This firmware starts no timer, so it answers at once.
        lamp_lamp_reply_delay(caller, &request->as.delay.token, out, sizeof out, &written);
        break;
    case lamp_lamp_request_Burst:
        send_samples(request->as.burst);
        lamp_lamp_reply_burst(caller, out, sizeof out, &written);
        break;
    case lamp_lamp_request_GetBrightness:
        lamp_lamp_reply_get_brightness(caller, &brightness, out, sizeof out, &written);
        break;
    case lamp_lamp_request_Blink:
        lamp_lamp_reply_blink(caller, out, sizeof out, &written);
        break;
    case lamp_lamp_request_Brightness:
        brightness = request->as.brightness;
        break;
    }
}

int main(void) {
    static lamp_lamp_dispatcher dispatcher;
    for (;;) {
        const uint8_t byte = uart_read();
        lamp_bytes input = {&byte, 1};
        lamp_lamp_request request;
        while (lamp_lamp_dispatch(&dispatcher, &input, &request, out, sizeof out, &written)) {
            serve(&request);
            uart_write(out, written);
        }
    }
}
