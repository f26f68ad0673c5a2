package holders

import (
	"reflect"
	"testing"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/internal/featuretest"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/features/salience"
)

func TestLeadsTeachWhatWholeDocumentsDo(t *testing.T) {
	r := featuretest.World{
		Articles: `{"title": "Ann Roe", "text": "Ann Roe is a poet. She was a judge. Roe met the painter [Bo_Lee|Lee], a judge."}
{"title": "Cy Fox", "text": "Cy Fox is a judge. He wrote of the painter [Ann_Roe|Roe]."}`,
		KB: "Ann Roe: judge, painter, poet\nBo Lee: judge, painter\nCy Fox: judge, poet",
	}.Relation(t).Relation
	read := func(s *features.Subject, held []uint32) ([]any, bool) {
		shares, named := salience.Shares(s, r.ListedValues(held))
		return []any{shares, named, newCounter(r).count(s), s.Opening()}, true
	}
	leads, whole := knowledge.Leads(r, "", 3, read), knowledge.Examples(r, "", 3, read)
	if len(leads) != 3 || !reflect.DeepEqual(leads, whole) {
		t.Errorf("got %v, want %v", leads, whole)
	}
}
