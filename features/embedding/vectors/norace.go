//go:build !race

package vectors

const raceDetector = false
