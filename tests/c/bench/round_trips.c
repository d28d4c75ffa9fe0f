// Firmware that answers each message on its UART with what `round_trip` makes of it. A message has
// its length in one byte in front, and an empty one ends the program. A macro selects the codec.

#include "board.h"

#if defined(WITH_GENERATED)
#include "example_contract.h"
#elif defined(WITH_NANOPB)
#include "motor.pb.h"
#include "pb_decode.h"
#include "pb_encode.h"
#endif

size_t round_trip(const uint8_t *bytes, size_t length, uint8_t *out, size_t capacity);

__attribute__((noipa)) size_t round_trip(const uint8_t *bytes, size_t length, uint8_t *out,
                                         size_t capacity) {
#if defined(WITH_GENERATED)
    example_message_t packet;
    size_t written;
    if (example_message_decode(bytes, length, &packet).kind != EXAMPLE_OK) return 0;
    if (example_message_encode(&packet, out, capacity, &written).kind != EXAMPLE_OK) return 0;
    return written;
#elif defined(WITH_NANOPB)
    Packet packet;
    pb_istream_t input = pb_istream_from_buffer(bytes, length);
    if (!pb_decode(&input, Packet_fields, &packet)) return 0;
    pb_ostream_t output = pb_ostream_from_buffer(out, capacity);
    if (!pb_encode(&output, Packet_fields, &packet)) return 0;
    return output.bytes_written;
#else
    return 0;
#endif
}

int main(void) {
    static uint8_t request[255];
    static uint8_t reply[1 + 255];
    for (uint8_t length = uart_read(); length > 0; length = uart_read()) {
        for (size_t i = 0; i < length; i++) request[i] = uart_read();
        reply[0] = (uint8_t)round_trip(request, length, reply + 1, sizeof reply - 1);
        uart_write(reply, 1u + reply[0]);
    }
    return 0;
}
