package vectors_test

import (
	"fmt"
	"strings"

	"github.com/triplescore/triplescore/features/embedding/vectors"
)

func ExampleRead() {
	file := strings.NewReader("poet 0.5 -1\n. . . 2 0.25\nactor 3\n")
	err := vectors.Read(file, "glove.txt", func(word string, vector []float32) error {
		fmt.Println(word, vector)
		return nil
	})
	fmt.Println(err)
	// Output:
	// poet [0.5 -1]
	// . . . [2 0.25]
	// glove.txt:3: the row of "actor" is short, with 1 of 2 numbers: correct or remove it
}
