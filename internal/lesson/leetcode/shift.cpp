#include <string>
#include <vector>
using namespace std;

class Solution {
public:
    vector<vector<string>> solveNQueens(int n) {
        this->n = n;
        queens.assign(n, 0);
        boards.clear();
        search(0, 0, 0, 0);
        return boards;
    }

private:
    int n;
    vector<int> queens; // The column of the queen in each row.
    vector<vector<string>> boards;

    // Bit col of each mask is set if that square of this row is attacked.
    void search(int row, unsigned cols, unsigned diag, unsigned anti) {
        if (row == n) {
            boards.push_back(draw()); // solution
            return;
        }
        unsigned free = ((1u << n) - 1) & ~(cols | diag | anti);
        while (free != 0) {
            unsigned queen = free & -free; // try
            queens[row] = __builtin_ctz(queen); // place
            search(row + 1, cols | queen, (diag | queen) << 1, (anti | queen) >> 1);
            free -= queen; // undo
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
