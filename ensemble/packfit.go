package ensemble

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/text"
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/ensemble/training"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/holders"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/features/plausibility"
	"github.com/triplescore/triplescore/features/prior"
)

// copiedScorers read only what a pack has, so they go into it as they are.
var copiedScorers = []string{catalog.LabelFree, catalog.Ranker}

// maxMentions is how many sentences stand in for the article of a judged subject that has none.
const maxMentions = 30

// isPackable holds for a family that reads only a document, or whose stages are small and name no subject.
func isPackable(f knowledge.Family) bool {
	return len(f.Stages) == 0 && f.Reads&^(knowledge.Text|knowledge.Names|knowledge.Vectors) == 0 ||
		slices.Contains([]string{prior.Family.Name, holders.Family.Name, plausibility.Name}, f.Name)
}

// storeStack fits the ensemble again on what a pack can compute, and copies the other default scorers.
func (p *packer) storeStack(ctx context.Context) error {
	h := p.full.header
	h.Packed, h.Relations, h.Judged, h.Defaults, h.Missing = true, nil, nil, map[string]string{}, nil
	for _, r := range p.relations {
		h.Relations, h.Defaults[r.Name] = append(h.Relations, r.Name), p.full.header.Defaults[r.Name]
		if slices.Contains(p.full.header.Judged, r.Name) {
			h.Judged = append(h.Judged, r.Name)
		}
	}
	plan := p.plan(h.Judged)
	for _, r := range p.relations {
		for _, family := range plan.Families {
			if err := ctx.Err(); err != nil {
				return err
			} else if err := family.Fit(r, p); err != nil {
				return err
			}
		}
	}
	fitted, err := p.refit(plan, h.Judged)
	if err != nil {
		return err
	}
	for _, name := range copiedScorers {
		if err := p.copyScorer(fitted, name); err != nil {
			return err
		}
	}
	return putStack(p.folder, h, fitted, map[string]any{})
}

// plan has those of the full model's default scorers, members and families that a pack can have.
func (p *packer) plan(judged []string) catalog.Plan {
	all, settings := catalog.Current(), p.full.settings()
	unpackable := catalog.Names(slices.DeleteFunc(all.Families(judged), isPackable))
	isUnpackable := func(signal string) bool { return slices.Contains(unpackable, features.FamilyOf(signal)) }
	all.Scorers = slices.DeleteFunc(slices.Clone(all.Scorers), func(d stack.Definition) bool {
		_, trained := p.full.header.Scorers[d.Name]
		return !trained || slices.ContainsFunc(d.Inputs, isUnpackable)
	})
	for i, d := range all.Scorers {
		all.Scorers[i].Members = slices.DeleteFunc(slices.Clone(d.Members), func(member string) bool { return all.Validate(member) != nil })
	}
	request := catalog.Request{
		Scorers: copiedScorers, Judged: judged, HasVotes: true, Average: settings.Combiner == training.Average,
		With: slices.DeleteFunc(settings.With, isUnpackable), Without: slices.Concat(settings.Without, unpackable),
	}
	if judged != nil {
		request.Scorers = slices.Concat(copiedScorers, []string{catalog.Ensemble})
	}
	return all.Plan(request)
}

// refit learns from the judged subjects as the pack will meet others: by a text, and outside the knowledge base.
func (p *packer) refit(plan catalog.Plan, judged []string) (stack.Stack, error) {
	if judged == nil {
		return stack.Stack{}, nil
	}
	all := p.full.judgments()
	fitter := stack.Fitter{Definitions: plan.Scorers, Seed: p.full.header.Seed, Hidden: p.full.settings().Without}
	resources := knowledge.OpenResources(p.folder, fitter.Seed)
	var groups []*extract.Group
	for _, full := range p.relations {
		if !slices.Contains(judged, full.Name) {
			continue
		}
		packed, j := knowledge.LoadRelation(resources, full.Name), all[full.Name]
		e, err := extract.New(packed, plan.Families, catalog.Names(plan.Families))
		if err != nil {
			return nil, err
		}
		e.Subject = func(name string) *features.Subject {
			return packed.SubjectWithArticle(name, textOf(full.Subject(name).Document()))
		}
		r := pipeline.Relation{KB: full.KB, Judgments: rowsOf(j.Scores), Votes: rowsOf(j.Votes), ModelVotes: rowsOf(j.ModelVotes)}
		scored, err := e.Scored(r.Judgments)
		if err != nil {
			return nil, err
		}
		voted, err := e.Voted(training.Votes(r), scored)
		if err != nil {
			return nil, err
		}
		groups, fitter.Schema = slices.Concat(groups, scored, voted), e.Schema
	}
	fitted, _, err := fitter.Fit(extract.Plain(groups))
	return fitted, err
}

func rowsOf(list []judgment) []data.Row {
	rows := make([]data.Row, len(list))
	for i, j := range list {
		rows[i] = data.Row{Triple: data.Triple{Subject: j.Subject, Value: j.Value}, Score: int(j.Number), Votes: j.Number}
	}
	return rows
}

// textOf is a subject's article or, without one, some sentences that mention it.
func textOf(d *document.Document) string {
	sentences := d.Article
	if len(sentences) == 0 {
		sentences = slices.Collect(document.Spread(d.Mentions, maxMentions))
	}
	lines := make([]string, len(sentences))
	for i, sentence := range sentences {
		lines[i], _ = text.Plain(d.Written(sentence))
	}
	return strings.Join(lines, "\n")
}

// copyScorer takes the parts of one of the full model's scorers that serve the pack's relations.
func (p *packer) copyScorer(into stack.Stack, name string) error {
	delete(into, name)
	for _, r := range p.relations {
		one := stack.Stack{}
		if p.full.header.Scorers[name].PartFor(r.Name) < 0 {
			continue
		} else if err := p.full.load(one, r.Name, name); err != nil {
			return err
		}
		if f := into[name]; f == nil {
			into[name] = one[name]
		} else if f.PartFor(r.Name) < 0 {
			f.Parts, f.Models = slices.Concat(f.Parts, one[name].Parts), slices.Concat(f.Models, one[name].Models)
		}
	}
	return nil
}

// packedDefinition is stored.definition for a pack, to which no training can add a scorer.
func (h header) packedDefinition(name string) (stack.Definition, error) {
	if _, ok := h.Scorers[name]; !ok {
		return stack.Definition{}, fmt.Errorf("the pack has no scorer %s; choose among %s", name, strings.Join(slices.Sorted(maps.Keys(h.Scorers)), ", "))
	}
	return catalog.Current().Scorer(name)
}
