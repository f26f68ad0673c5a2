package models

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/sjwhitworth/golearn/base"
	"github.com/sjwhitworth/golearn/trees"
	"gonum.org/v1/gonum/stat"
)

// golearn goes through all of a node's rows for each cut that it tries, so it is given
// few rows, columns and levels.
const (
	cartRows    = 2000
	cartColumns = 8
	cartLevels  = 16
)

// CART is one regression tree with squared loss, fitted by golearn.
type CART struct {
	Depth   int
	Columns int // how many of the columns most correlated with y it may use; 0 means 8
}

// CARTClassifier is one classification tree with Gini loss, fitted by golearn, for y in
// 0..Classes-1. It predicts the commonest class of a leaf.
type CARTClassifier struct {
	Depth, Classes int
	Columns        int // as in CART
}

// Empty implements Learner.
func (CART) Empty() Model { return new(TreeModel) }

// Empty implements Learner.
func (CARTClassifier) Empty() Model { return new(TreeModel) }

// Fit implements Learner.
func (c CART) Fit(x [][]float64, y []float64) (Model, error) {
	if err := checkData(x, y); err != nil {
		return nil, err
	}
	return c.fit(trees.NewDecisionTreeRegressor(trees.MSE, int64(c.Depth)), x, y)
}

// Fit implements Learner.
func (c CARTClassifier) Fit(x [][]float64, y []float64) (Model, error) {
	if err := checkClasses(x, y, c.Classes); err != nil {
		return nil, err
	}
	labels := make([]int64, c.Classes)
	for class := range labels {
		labels[class] = int64(class)
	}
	return CART{c.Depth, c.Columns}.fit(trees.NewDecisionTreeClassifier(trees.GINI, int64(c.Depth), labels), x, y)
}

type golearnTree interface {
	Fit(base.FixedDataGrid) error
}

func (c CART) fit(tree golearnTree, x [][]float64, y []float64) (Model, error) {
	if c.Depth < 1 || c.Columns < 0 {
		return nil, errors.New("CART needs a positive Depth, and Columns not below 0")
	}
	table := newCARTTable(x, y, cmp.Or(c.Columns, cartColumns))
	grid, err := table.grid()
	if err != nil {
		return nil, fmt.Errorf("handing the rows to golearn: %w", err)
	}
	if err := tree.Fit(grid); err != nil {
		return nil, fmt.Errorf("fitting golearn's tree: %w", err)
	}
	root, err := readNodes(tree)
	if err != nil {
		return nil, fmt.Errorf("reading golearn's tree: %w", err)
	}
	m := new(TreeModel)
	table.copyNode(m, m.addTree(), 0, root)
	return m, nil
}

// A cartTable is what golearn sees: the bin numbers of the chosen columns, and y.
type cartTable struct {
	columns []uint32
	binned  []binnedColumn
	y       []float64
}

func newCARTTable(x [][]float64, y []float64, columns int) cartTable {
	x, y = thin(x, y, cartRows)
	values, strengths := make([]float64, len(x)), make([]float64, len(x[0]))
	for j := range strengths {
		strengths[j] = math.Abs(stat.Correlation(column(values, x, j), y, nil))
	}
	order := indices(len(strengths))
	// The NaN of a constant column comes last.
	slices.SortStableFunc(order, func(a, b uint32) int { return cmp.Compare(strengths[b], strengths[a]) })

	t := cartTable{columns: order[:min(columns, len(order))], y: y}
	for _, j := range t.columns {
		t.binned = append(t.binned, newBinnedColumn(appendKeys(nil, column(values, x, int(j))), cartLevels))
	}
	return t
}

func (t cartTable) grid() (*base.DenseInstances, error) {
	grid := base.NewDenseInstances()
	specs := make([]base.AttributeSpec, len(t.binned)+1)
	for j := range specs {
		specs[j] = grid.AddAttribute(base.NewFloatAttribute(strconv.Itoa(j))) // golearn tells them apart by name
	}
	target := specs[len(t.binned)]
	if err := errors.Join(grid.AddClassAttribute(target.GetAttribute()), grid.Extend(len(t.y))); err != nil {
		return nil, err
	}
	for i, y := range t.y {
		for j, c := range t.binned {
			grid.Set(specs[j], i, base.PackFloatToBytes(float64(c.bins[i])))
		}
		grid.Set(target, i, base.PackFloatToBytes(y))
	}
	return grid, nil
}

// A golearnNode has the fields of both kinds of golearn's nodes. A side without a child is
// a leaf, whose value is in Pred for a regressor and in Label for a classifier.
type golearnNode struct {
	Left, Right           *golearnNode
	Feature               int
	Threshold             float64
	LeftPred, RightPred   float64
	LeftLabel, RightLabel float64
}

// readNodes goes through JSON because golearn exports its nodes' fields but not their types.
func readNodes(tree golearnTree) (*golearnNode, error) {
	encoded, err := json.Marshal(tree)
	if err != nil {
		return nil, err
	}
	var decoded struct{ RootNode *golearnNode }
	err = json.Unmarshal(encoded, &decoded)
	return decoded.RootNode, err
}

func (t cartTable) copyNode(m *TreeModel, node uint32, depth int, from *golearnNode) {
	if from == nil {
		return
	}
	// A root without a useful split keeps the threshold 0 and has its answer on the left,
	// where golearn itself would send no row.
	if from.Threshold == 0 {
		m.Values[node] = from.LeftPred + from.LeftLabel
		return
	}
	lastLeftBin := int(math.Ceil(from.Threshold)) - 1
	left, right := m.branch(node, depth, t.columns[from.Feature], t.binned[from.Feature].cuts[lastLeftBin])
	m.Values[left], m.Values[right] = from.LeftPred+from.LeftLabel, from.RightPred+from.RightLabel
	t.copyNode(m, left, depth+1, from.Left)
	t.copyNode(m, right, depth+1, from.Right)
}
