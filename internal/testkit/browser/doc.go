// Package browser tests the web page in Chromium; see docs/page.md. It is a
// module of its own, so that the product does not depend on chromedp.
package browser
