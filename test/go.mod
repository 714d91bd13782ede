// This file keeps the browser tests, the benchmarks' peers and their
// node_modules out of the main module and of its zip.
module example.com/polylab/test

go 1.26
