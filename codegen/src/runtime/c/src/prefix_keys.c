// Keeping the entries of maps and sets distinct and in order, with no memory but their own.

#include "prefix_keys.h"

int prefix_compare_bytes(const void *left, size_t left_length, const void *right,
                         size_t right_length) {
    const size_t shared = left_length < right_length ? left_length : right_length;
    const int order = shared > 0 ? PREFIX_CONTRACT_MEMCMP(left, right, shared) : 0;
    return order != 0 ? order : PREFIX_CONTRACT_COMPARE(left_length, right_length);
}

static int prefix_compare_at(prefix_entry_type type, const uint8_t *entries, size_t left,
                             size_t right) {
    return prefix_compare_entries(type.id, entries + left * type.size, entries + right * type.size);
}

static void prefix_copy_entry(prefix_entry_type type, uint8_t *entries, size_t to, size_t from) {
    PREFIX_CONTRACT_MEMMOVE(entries + to * type.size, entries + from * type.size, type.size);
}

static void prefix_reverse_bytes(uint8_t *start, uint8_t *end) {
    while (end - start > 1) {
        const uint8_t first = *start;
        *start++ = *--end;
        *end = first;
    }
}

/// Moves the entries from `middle` to `end` in front of those from `start` to `middle`.
static void prefix_rotate_entries(prefix_entry_type type, uint8_t *entries, size_t start,
                                  size_t middle, size_t end) {
    prefix_reverse_bytes(entries + start * type.size, entries + middle * type.size);
    prefix_reverse_bytes(entries + middle * type.size, entries + end * type.size);
    prefix_reverse_bytes(entries + start * type.size, entries + end * type.size);
}

/// Returns where the entry at `pivot` belongs among the sorted entries from `start` to `end`. It
/// goes after those with an equal key if it lies after them now.
static size_t prefix_place_of_entry(prefix_entry_type type, const uint8_t *entries, size_t start,
                                    size_t end, size_t pivot) {
    while (start < end) {
        const size_t middle = start + (end - start) / 2;
        const int order = prefix_compare_at(type, entries, middle, pivot);
        if (order < 0 || (order == 0 && middle < pivot)) {
            start = middle + 1;
        } else {
            end = middle;
        }
    }
    return start;
}

/// Merges the sorted runs that meet at `middle`, and keeps entries with equal keys in their order.
/// Each call halves the longer run, so the recursion is only logarithmically deep.
static void prefix_merge_runs(prefix_entry_type type, uint8_t *entries, size_t start, size_t middle,
                              size_t end) {
    while (start < middle && middle < end &&
           prefix_compare_at(type, entries, middle - 1, middle) > 0) {
        if (end - start == 2) {
            prefix_rotate_entries(type, entries, start, middle, end);
            return;
        }
        size_t left_cut = start + (middle - start) / 2;
        size_t right_cut = middle + (end - middle) / 2;
        if (middle - start > end - middle) {
            right_cut = prefix_place_of_entry(type, entries, middle, end, left_cut);
        } else {
            left_cut = prefix_place_of_entry(type, entries, start, middle, right_cut);
        }
        prefix_rotate_entries(type, entries, left_cut, middle, right_cut);
        const size_t split = left_cut + (right_cut - middle);
        prefix_merge_runs(type, entries, start, left_cut, split);
        start = split;
        middle = right_cut;
    }
}

static void prefix_sort_run(prefix_entry_type type, uint8_t *entries, size_t start, size_t end) {
    if (end - start < 2) return;
    const size_t middle = start + (end - start) / 2;
    prefix_sort_run(type, entries, start, middle);
    prefix_sort_run(type, entries, middle, end);
    prefix_merge_runs(type, entries, start, middle, end);
}

bool prefix_are_entries_sorted(prefix_entry_type type, const void *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        if (prefix_compare_at(type, entries, i - 1, i) >= 0) return false;
    }
    return true;
}

size_t prefix_sort_entries(const prefix_reader *reader, prefix_entry_type type, void *entries,
                           size_t count) {
    if (reader->error != PREFIX_OK) return 0;
    if (prefix_are_entries_sorted(type, entries, count)) return count;
    prefix_sort_run(type, entries, 0, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const bool is_last = i + 1 == count || prefix_compare_at(type, entries, i, i + 1) != 0;
        if (is_last) prefix_copy_entry(type, entries, kept++, i);
    }
    return kept;
}

/// Returns the position of the first of `count` entries that has the key of the entry at `wanted`,
/// or `count` if none has.
static size_t prefix_find_entry(prefix_entry_type type, const uint8_t *entries, size_t count,
                                size_t wanted) {
    size_t position = 0;
    while (position < count && prefix_compare_at(type, entries, position, wanted) != 0) position++;
    return position;
}

size_t prefix_merge_repeated_entries(const prefix_reader *reader, prefix_entry_type type,
                                     void *entries, size_t count) {
    if (reader->error != PREFIX_OK) return 0;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t position = prefix_find_entry(type, entries, kept, i);
        prefix_copy_entry(type, entries, position, i);
        if (position == kept) kept++;
    }
    return kept;
}

void prefix_refuse_repeated_entries(prefix_writer *writer, prefix_entry_type type,
                                    const void *entries, size_t count) {
    for (size_t i = 1; i < count && writer->error == PREFIX_OK; i++) {
        const bool is_new = prefix_find_entry(type, entries, i, i) == i;
        prefix_writer_require(writer, is_new, PREFIX_ERROR_DUPLICATE_KEY);
    }
}

const void *prefix_next_entry(prefix_writer *writer, prefix_entry_type type, const void *entries,
                              size_t count, const void *previous) {
    const uint8_t *least = NULL;
    for (size_t i = 0; i < count && writer->error == PREFIX_OK; i++) {
        const uint8_t *entry = (const uint8_t *)entries + i * type.size;
        if (previous != NULL && prefix_compare_entries(type.id, previous, entry) >= 0) continue;
        if (least == NULL || prefix_compare_entries(type.id, entry, least) < 0) least = entry;
    }
    prefix_writer_require(writer, least != NULL, PREFIX_ERROR_DUPLICATE_KEY);
    return least;
}
