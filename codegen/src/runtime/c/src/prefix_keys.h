// Keeping the entries of maps and sets distinct and in order, with no memory but their own.

#ifndef PREFIX_CONTRACT_KEYS_H
#define PREFIX_CONTRACT_KEYS_H

#include "prefix_reader.h"
#include "prefix_writer.h"

/// Returns a negative number, zero or a positive number as `left` is less than, equal to or greater
/// than `right`.
#define PREFIX_CONTRACT_COMPARE(left, right) (((left) > (right)) - ((left) < (right)))

/// Describes the entries of one type of map or set.
typedef struct prefix_entry_type {
    /// The size of one entry in bytes.
    size_t size;
    /// The number by which `prefix_compare_entries` knows the type.
    unsigned id;
} prefix_entry_type;

/// Compares the keys of two entries. It is generated, since it depends on the contract's types.
///
/// A writer compares keys before it has checked them, so this accepts any length, any tag and a
/// null pointer.
int prefix_compare_entries(unsigned id, const void *left, const void *right);

/// Compares two strings, or two lists of bytes.
int prefix_compare_bytes(const void *left, size_t left_length, const void *right,
                         size_t right_length);

/// Returns how many entries of a list with a bound may be compared.
static inline size_t prefix_comparable_bounded(size_t length, size_t bound) {
    return length < bound ? length : bound;
}

/// Returns how many entries of a list with no bound may be compared.
static inline size_t prefix_comparable_entries(const void *data, size_t length) {
    return data != NULL ? length : 0;
}

/// Sorts the `count` entries that `reader` has read, and keeps only the last entry of each key.
/// Returns how many remain.
size_t prefix_sort_entries(const prefix_reader *reader, prefix_entry_type type, void *entries,
                           size_t count);

/// Gives the first entry of each key the value of its last entry, and drops the others. Returns how
/// many of the `count` entries that `reader` has read remain.
size_t prefix_merge_repeated_entries(const prefix_reader *reader, prefix_entry_type type,
                                     void *entries, size_t count);

/// Makes `writer` fail if two of the entries have the same key.
void prefix_refuse_repeated_entries(prefix_writer *writer, prefix_entry_type type,
                                    const void *entries, size_t count);

/// Whether each entry's key is greater than the key before it.
bool prefix_are_entries_sorted(prefix_entry_type type, const void *entries, size_t count);

/// Returns the entry that has the least key after that of `previous`, which is null at first. If
/// there is no such entry, some key is repeated: it then makes `writer` fail, and returns null.
const void *prefix_next_entry(prefix_writer *writer, prefix_entry_type type, const void *entries,
                              size_t count, const void *previous);

#endif
