package server

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/triplescore/triplescore/internal/testkit"
)

type browser struct {
	fixture
	ctx context.Context
}

func openBrowser(t *testing.T) context.Context {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("there is no chromium on the PATH, so the page is not tested")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WindowSize(1200, 800),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, stopTimer := context.WithTimeout(context.Background(), 5*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); stopBrowser(); stopTimer() })
	testkit.Check(t, chromedp.Do(ctx))
	return ctx
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	testkit.Check(b, chromedp.Do(b.ctx, steps...))
}

// text is that of the first element that matches, once the page is at rest.
func (b browser) text(selector string) string {
	text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](fmt.Sprintf(`(!document.querySelector("[aria-busy=true]") && document.querySelector(%q)?.textContent) || ""`, selector)))
	return text
}

func (b browser) shows(selector, part string) {
	b.Helper()
	b.until(fmt.Sprintf("%q in %s", part, selector), func() bool { text := b.text(selector); return text != "" && strings.Contains(text, part) })
}

func (b browser) holds(expression string) {
	b.Helper()
	if ok, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](expression)); !ok {
		b.Errorf("%s is false (%v)", expression, err)
	}
}

func (b browser) open(fragment string) {
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.url+"/#/"+fragment))
}
func (b browser) press(keys string) { b.do(chromedp.KeyEvent(keys)) }
func (b browser) click(selector string) {
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func TestPage(t *testing.T) {
	ctx, trained := openBrowser(t), start(t, Config{Settings: unjudged(t)})
	for name, test := range map[string]func(browser){"explore": browser.explore, "markup": browser.markup, "try": browser.try, "judge": browser.judge, "phone": browser.phone} {
		t.Run(name, func(t *testing.T) {
			b := browser{fixture{t, trained.Server, trained.url}, ctx}
			defer func() { t.Log("the page says:", b.text("main")) }()
			test(b)
		})
	}
}

func (b browser) explore() {
	b.open("")
	b.shows("main", "Common values")
	b.press("/einst")
	b.shows("#matches", "Albert Einstein")
	b.press(kb.Enter)
	b.shows("h1", "Albert Einstein")
	b.shows(".explained mark", "")
	b.click(`a[href$="name=Physicist"]`)
	b.shows(".ranked", "Marie Curie")
	b.do(chromedp.Reload())
	b.shows("h1", "Physicist")
	b.holds(`history.back() ?? true`)
	b.shows("h1", "Albert Einstein")
	b.holds(`performance.getEntriesByType("resource").every((r) => r.name.startsWith(location.origin))`)
	b.open("subject?name=Albert+Einstien")
	b.shows(".chips", "Albert Einstein")
	b.click("#to-report")
	b.shows("title", "report")
}

func (b browser) markup() {
	for _, view := range []string{"subject?name=", "judge?relation=profession&subject="} {
		b.open(view + url.QueryEscape(markupName))
		for _, text := range []string{markupName, markupValue, "<script>alert(2)</script>"} {
			b.shows("main", text)
		}
		b.holds(`document.querySelector("main img, main script") === null && [...document.querySelectorAll("mark")].every((m) => /^(poet|juggled)$/.test(m.textContent))`)
	}
}

func (b browser) try() {
	b.fixture = start(b.T, Config{})
	b.open("")
	b.shows("h1", "Try")
	b.press("\tAnn Roe was a poet, once a teacher.\tteacher, poet\t" + kb.Enter)
	b.shows(".explained .name", "poet")
	b.do(chromedp.Reload())
	b.shows(".explained mark", "poet")
	b.holds(`document.getElementById("to-judge").hidden`)
}

func (b browser) judge() {
	byHand := "Albert Einstein\tPhysicist"
	testkit.Write(b, b.config.Settings.Data, "profession.votes", byHand)
	votes := func() string { return testkit.Read(b, b.config.Settings.Data, "profession.votes") }
	b.open("judge?relation=profession")
	b.shows("#judged", "1")
	b.holds(`document.querySelector(".steps") === null`)
	subject, value := b.text(".question h2"), b.text(".choices label:nth-child(2) span")
	b.press("2" + kb.Enter)
	if b.shows("#judged", "2"); votes() != byHand+"\n"+subject+"\t"+value+"\t1\n" {
		b.Errorf("the page has moved on from %s, %s, and the file has %q", subject, value, votes())
	}
	b.shows(".last", subject)
	b.do(chromedp.Reload())
	b.shows(".last", subject)
	b.press("u")
	if b.shows(".question h2", subject); votes() != byHand+"\n" {
		b.Errorf("after undo the file has %q", votes())
	}
	b.press("s")
	b.until("another subject", func() bool { next := b.text(".question h2"); return next != "" && next != subject })
	for judged := 2; judged <= 6; judged++ {
		b.click(".choices label")
		b.click("#save")
		b.shows("#judged", fmt.Sprint(judged))
	}
	b.click("#retrain")
	b.shows("#training", "Before6 subjects")
	b.shows("#training", "After6 subjects")
}

func (b browser) phone() {
	b.do(chromedp.EmulateViewport(340, 700))
	defer b.do(chromedp.ResetViewport())
	for _, view := range []string{"", "subject?name=Winston+Churchill", "value?relation=profession&name=Poet", "try", "judge"} {
		b.open(view)
		b.shows("h1", "")
		b.holds(`document.documentElement.scrollWidth <= 340`)
	}
}
