//go:build unix

package main_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/internal/testkit"
)

// A judge builds all of a language's listings into one program, since starting a
// compiler costs far more than running it. The program calls solveNQueens for n = 1 to 8
// on each listing, and prints each answer on a line as LeetCode does.
//
// In the templates, ID stands for a name that differs between the listings.
type judge struct {
	needs                []string
	file, header, footer string // of a listing, which stands unchanged between the two
	main, frame          string // the main file's name and text
	use, call            string // repeated for each listing, in place of USES and CALLS in frame
	run                  string
}

var judges = map[string]judge{
	"java": {
		needs: []string{"javac", "java"},
		file:  "ID/Solution.java", header: "package ID; ",
		main: "Main.java", frame: `import java.util.*;
			import java.util.stream.*;
			class Main {
				static void judge(String name) throws Exception {
					var make = Class.forName(name + ".Solution").getDeclaredConstructor();
					var solve = make.getDeclaringClass().getMethod("solveNQueens", int.class);
					make.setAccessible(true);
					solve.setAccessible(true);
					for (int n = 1; n <= 8; n++) {
						var boards = (List<?>) solve.invoke(make.newInstance(), n);
						System.out.println(boards.toString().replaceAll("[.Q]+", "\"$0\""));
					}
				}
				public static void main(String[] args) throws Exception { CALLS }
			}`,
		call: `judge("ID");`,
		run:  "javac -J-XX:TieredStopAtLevel=1 -Xlint:all -Werror Main.java */Solution.java && java -cp . Main",
	},
	"python": {
		needs: []string{"python3"},
		file:  "ID.py",
		main:  "main.py", frame: "import json\nUSES\nCALLS",
		use: "import ID", call: "for n in range(1, 9): print(json.dumps(ID.Solution().solveNQueens(n)))",
		run: "python3 main.py",
	},
	"cpp": {
		needs: []string{"g++"},
		file:  "ID.cpp",
		main:  "main.cpp", frame: `USES
			#include <cstdio>
			template <class S> void judge() {
				for (int n = 1; n <= 8; n++) {
					std::string text;
					for (auto &board : S().solveNQueens(n)) {
						std::string rows;
						for (auto &row : board) rows += (rows.empty() ? "\"" : ",\"") + row + "\"";
						text += (text.empty() ? "[" : ",[") + rows + "]";
					}
					std::printf("[%s]\n", text.c_str());
				}
			}
			int main() { CALLS }`,
		use: "#define Solution ID\n#include \"ID.cpp\"\n#undef Solution", call: "judge<ID>();",
		run: "g++ -std=c++17 -Wall -Wextra -Werror -D_GLIBCXX_ASSERTIONS main.cpp && ./a.out",
	},
	"go": {
		needs: []string{"go"},
		file:  "ID/solution.go", header: "package ID; ", footer: "var Solve = solveNQueens",
		main: "main.go", frame: `package main
			import (
				"encoding/json"
				"os"
				USES
			)
			func judge(solve func(int) [][]string) {
				for n := 1; n <= 8; n++ { json.NewEncoder(os.Stdout).Encode(solve(n)) }
			}
			func main() { CALLS }`,
		use: `"judge/ID"`, call: "judge(ID.Solve)",
		run: "unset TMPDIR; go mod init judge; go run -buildvcs=false .", // Go ignores a go.mod in TMPDIR
	},
}

var listedAlgorithms = []string{"backtrack", "attack-map", "arrays", "bitset", "shift"}

func TestListingsPassVerify(t *testing.T) {
	for i, listing := range lesson.Listings(listedAlgorithms[0]) {
		t.Run(listing.Language, func(t *testing.T) {
			t.Parallel()
			var sources []string
			for _, name := range listedAlgorithms {
				sources = append(sources, lesson.Listings(name)[i].Source)
			}
			s := newSandbox(t)
			answers := judges[listing.Language].answers(s, sources)
			if len(answers) != 8*len(sources) {
				t.Fatalf("%d answers, want 8 for each of %d listings:\n%s", len(answers), len(sources), answers)
			}
			verified := map[string]bool{} // most listings print the very same text
			for k, answer := range answers {
				command := fmt.Sprintf("nqueens verify --all %d answer.txt", k%8+1)
				if verified[command+answer] {
					continue
				}
				s.write("answer.txt", answer)
				p := s.start(command)
				verified[command+answer] = p.status() == 0
				if p.status() != 0 {
					t.Errorf("%s: %s says\n%s%s", listedAlgorithms[k/8], command, &p.stdout, &p.stderr)
				}
			}
		})
	}
}

// answers builds and runs the sources, and returns the lines that they print.
func (j judge) answers(s sandbox, sources []string) []string {
	for _, program := range j.needs {
		if _, err := exec.LookPath(program); err != nil {
			testkit.Missing(s, "the listings need "+program)
		}
	}
	var uses, calls string
	for i, source := range sources {
		named := strings.NewReplacer("ID", fmt.Sprint("listing", i)).Replace
		s.check(os.MkdirAll(filepath.Join(s.dir, filepath.Dir(named(j.file))), 0o777))
		s.write(named(j.file), named(j.header)+source+j.footer)
		uses, calls = uses+named(j.use)+"\n", calls+named(j.call)+"\n"
	}
	s.write(j.main, strings.NewReplacer("USES", uses, "CALLS", calls).Replace(j.frame))
	p := s.startCommand(exec.Command("sh", "-ec", j.run))
	if p.status() != 0 {
		s.Fatalf("%s fails:\n%s", j.run, &p.stderr)
	}
	return strings.Split(strings.TrimSpace(p.stdout.String()), "\n")
}
