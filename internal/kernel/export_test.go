package kernel

var BothTwins = bothTwins
