package kernel

// FixedBits is the number of binary places in the numbers that [AddNoise] multiplies.
const FixedBits = 12

// AddNoise sets dst to src + scale·noise, rounded and kept within 0 to 255. The two do not overlap. Noise fits an
// int16, and is dealt into four rows: that of byte i is element (i mod 4, i/4).
func AddNoise(dst, src []uint8, noise []int32, scale int64) {
	words, done := len(noise)/4, 0
	dst, noise = dst[:len(src)], noise[:roundUp(len(src), 4):len(noise)]
	if vectorized && -1<<27 < scale && scale < 1<<27 { // beyond which the kernel's int32s overflow
		done = whole[float32](len(src) / 4)
		parts := [2]int32{int32(scale >> FixedBits), int32(scale & (1<<FixedBits - 1))}
		addNoise(done, dst, src, noise, 4*words, parts[:])
	}
	for i := 4 * done; i < len(dst); i++ {
		change := (int64(noise[i%4*words+i/4])*scale + 1<<(2*FixedBits-1)) >> (2 * FixedBits)
		dst[i] = uint8(min(max(int64(src[i])+change, 0), 255))
	}
}
