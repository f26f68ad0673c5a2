package text

import (
	"slices"
	"testing"
)

func TestNamesTakeTheAccentsOfTheText(t *testing.T) {
	got := AccentAs("El papá de Penélope Núñez vio al papa.", []string{"penelope nunez (actriz)", "Papa", "Núñez", "Penelopes"})
	if want := []string{"Penélope Núñez (actriz)", "Papa", "Núñez", "Penelopes"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
