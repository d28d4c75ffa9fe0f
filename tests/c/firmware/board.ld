MEMORY {
    FLASH : ORIGIN = 0x00000000, LENGTH = 256K
    RAM : ORIGIN = 0x20000000, LENGTH = 64K
}

ENTRY(reset)

SECTIONS {
    .text : {
        /* The vector table: the initial stack pointer, and the reset handler as Thumb code. */
        LONG(ORIGIN(RAM) + LENGTH(RAM))
        LONG(reset | 1)
        *(.text*) *(.rodata*)
    } > FLASH
    .data : { *(.data*) } > RAM
    .bss : ALIGN(4) { bss_start = .; *(.bss*) *(COMMON) . = ALIGN(4); bss_end = .; } > RAM
}

ASSERT(SIZEOF(.data) == 0, "the start-up code does not initialize .data")
