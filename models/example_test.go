package models_test

import (
	"fmt"
	"log"

	"github.com/triplescore/triplescore/models"
)

func Example() {
	x := [][]float64{{0}, {1}, {2}, {3}}
	y := []float64{1, 3, 5, 7}
	model, err := models.Ridge{Lambda: 0.001}.Fit(x, y)
	if err != nil {
		log.Fatal(err)
	}

	predictions := make([]float64, 2)
	model.Predict(predictions, [][]float64{{0.5}, {2.5}})
	fmt.Printf("%.1f\n", predictions)
	// Output: [2.0 6.0]
}
