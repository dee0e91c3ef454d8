#include <string>
#include <vector>
using namespace std;

class Solution {
public:
    vector<vector<string>> solveNQueens(int n) {
        this->n = n;
        queens.assign(n, 0);
        cols.assign(n, false);
        diag.assign(2 * n - 1, false);
        anti.assign(2 * n - 1, false);
        boards.clear();
        search(0);
        return boards;
    }

private:
    int n;
    vector<int> queens; // The column of the queen in each row.
    vector<bool> cols;
    vector<bool> diag; // Indexed by row - col + n - 1.
    vector<bool> anti; // Indexed by row + col.
    vector<vector<string>> boards;

    void search(int row) {
        if (row == n) {
            boards.push_back(draw()); // solution
            return;
        }
        for (int col = 0; col < n; col++) {
            int d = row - col + n - 1, a = row + col;
            if (!cols[col] && !diag[d] && !anti[a]) { // try
                queens[row] = col;
                cols[col] = diag[d] = anti[a] = true; // place
                search(row + 1);
                cols[col] = diag[d] = anti[a] = false; // undo
            }
        }
    }

    vector<string> draw() {
        vector<string> board(n, string(n, '.'));
        for (int row = 0; row < n; row++) {
            board[row][queens[row]] = 'Q';
        }
        return board;
    }
};
