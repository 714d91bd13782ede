package cli

// The argument parser imports os/user and so links the C library, whose allocator reserves 64 MB of
// address space for each thread. Go never uses it, but under `ulimit -v` it
// would crowd out the heap: sixteen threads cannot train in 2 GB. Builds without cgo leave this file out.

/*
#include <malloc.h>
__attribute__((constructor)) static void share_one_arena(void) {
#ifdef M_ARENA_MAX
	mallopt(M_ARENA_MAX, 1);
#endif
}
*/
import "C"
