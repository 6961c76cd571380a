/* Gathers the kernels' __shared__ variables, which are their only function-local statics, so that
   the scheduler can poison them before each launch. */
SECTIONS {
  .shared_memory (NOLOAD) : {
    shared_memory_begin = .;
    *kernels.o(.bss._ZZ*)
    shared_memory_end = .;
  }
} INSERT BEFORE .bss;
