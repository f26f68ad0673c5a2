// Package progress lets long work report how far it is, without knowing who listens.
package progress

// A Meter opens a task of total units. The nil Meter reports nothing.
type Meter func(name string, total int64) Task

// A Task is safe for concurrent use.
type Task interface {
	Add(units int64)
	Done()
}

// Start opens a task.
func (m Meter) Start(name string, total int64) Task {
	if m == nil {
		return silent{}
	}
	return m(name, total)
}

type silent struct{}

func (silent) Add(int64) {}
func (silent) Done()     {}
