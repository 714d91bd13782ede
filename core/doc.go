// Package core is a map of the library; the code is in the packages below it.
// None of them prints or knows a browser.
//
// The paper's theory, with runnable examples in the first three:
//
//	poly      monomials, T-OLS (Algorithm 1) and minimax polynomials
//	ortho     input laws, their orthonormal polynomials, and the spectrum of Σ
//	network   teachers and students, and their training
//	bounds    the theorems' sample sizes and bounds, as printed and as corrected
//	descent   least squares as features are added: double descent
//
// Classifiers of 28×28 images:
//
//	dataset   sets of images, pen strokes and noise
//	augment   warped and coarse copies of handwriting
//	model     what every classifier does: score, explain, be attacked
//	pixelreg  the polynomials of degree 2 and 4
//	cnn       the convolutional network
//	training  lists the kinds, and trains any by name; its example is the place to start
//	modelfile saves and loads them
//	zoo       names trained models, and knows which are bundled
//
// Users' files:
//
//	input/userfile  opens one, gzipped or not, within limits
//	input/sheet     CSV as people save it
//	input/imageset  pictures, IDX, CSV and strokes as sets of images
//	input/netfile   dense networks, from ONNX and PyTorch
//	picture         finds a symbol in a photograph
//	tablefit        T-OLS on a table, in its own names and units
//	twin            the polynomial that is nearest to a network
//
// Experiments:
//
//	experiments  lists them, and has a package for each chapter
//	lab          runs them
//	lab/link     their parameters, and the links that set them
//	lab/table    their results
//
// Package seeded gives the random streams, and fastblas a quicker BLAS that a program may choose.
// Package progress follows long work.
// The bundled data and models are in example.com/polylab/public.
package core
