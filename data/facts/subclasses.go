package facts

import "slices"

// subclassPredicates say that all of one class are of another: Wikidata's and RDF Schema's.
var subclassPredicates = []string{"P279", "subClassOf"}

// IsSubclass reports whether a predicate leads from a class to a broader one.
func IsSubclass(predicate string) bool { return slices.Contains(subclassPredicates, predicate) }

// Subclasses names all the classes below one, at any depth.
func (g *Graph) Subclasses(name string) []string {
	var down []Step
	for _, predicate := range subclassPredicates {
		if number, ok := g.predicates.Find(predicate); ok {
			down = append(down, Step(2*number).Reverse())
		}
	}
	top, ok := g.Nodes.Find(name)
	if !ok || down == nil {
		return nil
	}
	var names []string
	seen := map[uint32]bool{uint32(top): true}
	for queue := []uint32{uint32(top)}; len(queue) > 0; queue = queue[1:] {
		for _, e := range g.Edges(queue[0]) {
			if slices.Contains(down, e.Step) && !seen[e.Node] {
				seen[e.Node] = true
				queue, names = append(queue, e.Node), append(names, g.Nodes.At(int(e.Node)))
			}
		}
	}
	return names
}
