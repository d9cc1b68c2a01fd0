/* An image for any of the emulated chips. The link command defines flashStart and ramSize. */
MEMORY {
  FLASH (rx) : ORIGIN = flashStart, LENGTH = 128K
  RAM (rw) : ORIGIN = 0x20000000, LENGTH = ramSize
}

ENTRY(resetHandler)

SECTIONS {
  .text : {
    LONG(ORIGIN(RAM) + LENGTH(RAM)) /* The first stack pointer. */
    KEEP(*(.vectors))
    *(.text .text.* .rodata .rodata.*)
    . = ALIGN(4);
    constructorsStart = .;
    KEEP(*(SORT(.init_array.*) .init_array))
    constructorsEnd = .;
  } > FLASH

  .ARM.exidx : { *(.ARM.exidx*) } > FLASH

  .data : ALIGN(4) {
    dataStart = .;
    *(.data .data.*)
    dataEnd = .;
  } > RAM AT > FLASH
  dataInFlash = LOADADDR(.data);

  .bss (NOLOAD) : { *(.bss .bss.* COMMON) } > RAM
  bssEnd = .;

  /DISCARD/ : { *(.fini_array*) }
}
