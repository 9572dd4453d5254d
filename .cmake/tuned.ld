/* The constants come first, so that one huge page of the file holds nearly all of them. */
SECTIONS { .rodata : { *(.rodata .rodata.*) } } INSERT AFTER .rela.dyn;

/* libgcc tests the processor at every start, by an instruction that is slow in a virtual machine. Only the code
   that runs shaders needs the answer, and it calls __builtin_cpu_init. */
SECTIONS { /DISCARD/ : { *libgcc.a:cpuinfo.o(.init_array*) } } INSERT AFTER .text;
