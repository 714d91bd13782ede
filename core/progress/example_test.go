package progress_test

import (
	"errors"
	"fmt"

	"example.com/polylab/core/progress"
)

func ExampleFunc_Stage() {
	var whole progress.Func = func(done float64) error {
		if done > 0.9 {
			return errors.New("stopped")
		}
		fmt.Println(done)
		return nil
	}
	secondHalf := whole.Stage(0.5, 1)
	fmt.Println(secondHalf.Stage(0, 0.5).Tell(0.5))
	fmt.Println(secondHalf.Tell(1))

	var nobody progress.Func
	fmt.Println(nobody.Stage(0, 0.5).Tell(1))
	// Output:
	// 0.625
	// <nil>
	// stopped
	// <nil>
}
