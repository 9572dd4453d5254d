/* libgcc tests the processor at every start, which in a virtual machine is 4% of a small shader's time. Only the code
   that runs shaders needs the answer, and it calls __builtin_cpu_init. */
SECTIONS { /DISCARD/ : { *libgcc.a:cpuinfo.o(.init_array*) } } INSERT AFTER .text;
