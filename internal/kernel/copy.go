package kernel

// Copy sets dst to src, which has the same shape and does not overlap it.
// Either may be transposed.
func Copy[T Float](dst, src Matrix[T]) {
	if dst.Rows != src.Rows || dst.Cols != src.Cols {
		panic("kernel: shapes do not match")
	}
	flip := dst.transposed != src.transposed
	dst, src = dst.stored(), src.stored()
	if src.Rows == 0 || src.Cols == 0 {
		return
	}
	if !flip {
		copyRows(src.Rows, src.Cols, src.Data, src.Stride, dst.Data, dst.Stride)
		return
	}
	const strip = 64 // rows of dst that stay in the cache until they are full
	for j := 0; j < src.Cols; j += strip {
		transpose(src.Rows, min(strip, src.Cols-j), src.Data[j:], src.Stride, dst.Data[j*dst.Stride:], dst.Stride)
	}
}

func copyRows[T Float](rows, cols int, src []T, srcStride int, dst []T, dstStride int) {
	switch {
	case !vectorized:
		for i := range rows {
			copy(dst[i*dstStride:], src[i*srcStride:][:cols])
		}
	case sizeOf[T]() == 4:
		copyRows32(rows, cols, address(src), 4*srcStride, address(dst), 4*dstStride)
	default:
		copyRows64(rows, cols, address(src), 8*srcStride, address(dst), 8*dstStride)
	}
}

func transpose[T Float](rows, cols int, src []T, srcStride int, dst []T, dstStride int) {
	switch {
	case !vectorized:
		for i := range rows {
			for j, v := range src[i*srcStride:][:cols] {
				dst[j*dstStride+i] = v
			}
		}
	case sizeOf[T]() == 4:
		transpose32(rows, cols, address(src), 4*srcStride, address(dst), 4*dstStride)
	default:
		transpose64(rows, cols, address(src), 8*srcStride, address(dst), 8*dstStride)
	}
}
