package lesson

import (
	"embed"
	"regexp"
	"strings"
)

// A Listing is a complete answer to LeetCode 51 that uses one of the textbook algorithms.
type Listing struct {
	Language string         `json:"language"` // java, python, cpp or go
	Source   string         `json:"source"`
	Lines    map[string]int `json:"lines"` // the line, from 1, for each Event.Kind
}

//go:embed leetcode
var listingFiles embed.FS

// LeetCode takes Go without a package clause, so those files are not named .go.
var languages = []struct{ name, extension string }{
	{"java", ".java"}, {"python", ".py"}, {"cpp", ".cpp"}, {"go", ".go.txt"},
}

// stepComment matches the comment that ends the line on which a listing takes a kind of step.
var stepComment = regexp.MustCompile(`(?://|#) (try|place|undo|solution)\s*$`)

// Listings returns an algorithm in Java, Python, C++ and Go, or nil if it has no listings.
func Listings(algorithm string) []Listing {
	var listings []Listing
	for _, language := range languages {
		source, err := listingFiles.ReadFile("leetcode/" + algorithm + language.extension)
		if err != nil {
			return nil
		}
		l := Listing{language.name, string(source), map[string]int{}}
		for i, line := range strings.Split(l.Source, "\n") {
			if match := stepComment.FindStringSubmatch(line); match != nil {
				l.Lines[match[1]] = i + 1
			}
		}
		listings = append(listings, l)
	}
	return listings
}
