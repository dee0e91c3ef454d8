package pattern

// What a pasted text is as a whole.
var (
	OnlySquares = define("b4 d5", `\A\s*(?:[A-Za-z]{1,2}\d+[ ,;]*)+\s*\z`)
	OnlyNumber  = define("14,200", `\A\s*(?:\d+|\d{1,3}(?:,\d{3})+)\s*\z`)
	SignOfTotal = define("Total", `(?i)total|count|总数|\n\s*\d+\s*\z`)

	// AnswerOfLeetCode matches a list of boards, which is meant to have them all even if it has only one.
	AnswerOfLeetCode = define("[['.Q", `\[\s*\[\s*["'][.Q]{2}`)
)

// Signs of source code, for each language that the judge knows.
var (
	PythonSource     = define("def solve(n):", `(?m)^\s*def \w+\(.*:|^for \w+ in .*:\s*$|^(?:from \w+ )?import \w+\s*$`)
	GoSource         = define("package main", `(?m)^func \w+\(|^package main`)
	CppSource        = define("using namespace std;", `(?m)^\s*(?:public:|using namespace|#include ?<[\w/]+(?:\+\+\.h)?>)|\bvector<`)
	JavaSource       = define("import java.util.*;", `(?m)^\s*(?:(?:public|private) .*[({]|import java)|\bSystem\.out\.`)
	JavaScriptSource = define("console.log(n)", `\bfunction ?\w*\(|\bconsole\.log\(|\) => {`)
	CSource          = define("int main() {", `(?m)^\s*(?:#include|(?:static )?(?:void|int|bool|char\W*) \w+\()`)
)
