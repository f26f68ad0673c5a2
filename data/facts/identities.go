package facts

// Identities returns the ids of the nodes that have these names.
func (g *Graph) Identities(names []string) (identities []Identity) {
	named := map[uint32]string{}
	for _, name := range names {
		if node, ok := g.Nodes.Find(name); ok {
			named[uint32(node)] = name
		}
	}
	for id, node := range g.idNodes.All() {
		if name, ok := named[node]; ok {
			identities = append(identities, Identity{g.ids.At(id), name})
		}
	}
	return identities
}
