import pytest

TOOL = {
    "include/label.h": """
        void label_print(const char *text);
    """,
    "src/label.c": """
        #include <stdio.h>
        #include <string.h>
        #include "label.h"

        static void show(const char *text)
        {
            char line[24];
            strcpy(line, text);
            puts(line);
        }

        void label_print(const char *text)
        {
            show(text);
        }
    """,
    "src/main.c": """
        #include <string.h>
        #include "label.h"

        int main(int argc, char **argv)
        {
            if (argc == 3 && strcmp(argv[1], "--label") == 0)
                label_print(argv[2]);
            return 0;
        }
    """,
}
GUARDED = """
    #include <stdio.h>
    #include <stdlib.h>

    static int slots[8];

    static void mark(int slot)
    {
        slots[slot] = 1;
    }

    static int is_slot(int number)
    {
        char text[16];
        return snprintf(text, sizeof text, "%o", number) == 1;
    }

    int main(void)
    {
        int slot;
        fputs("==1==ERROR: AddressSanitizer: global-buffer-overflow\\n  #0 mark|slots.c|9\\n", stderr);
        if (scanf("%d", &slot) == 1 && is_slot(slot))
            mark(slot);
        return slots[slot == 100 ? atoi("8") : 0];
    }
"""


@pytest.fixture
def verify(compiler, write, scan):
    def verify(files):
        for name, text in files.items():
            write(name, text)
        return scan("--verify-all", "--show-dismissed")

    return verify


def test_a_flaw_across_files_is_confirmed_through_main_and_its_patch_passes_the_test(verify, run):
    (finding,) = verify(TOOL).report["findings"]

    mended = run("fix", finding["id"], "--verify")

    assert finding["trial"]["reason"] == "through a run of `main`, AddressSanitizer: stack-buffer-overflow"
    assert "program.run(arguments=['--label', 'A' * " in finding["trial"]["test"]
    assert '+    snprintf(line, sizeof(line), "%s", text);' in mended.out
    assert "its test passes" in mended.err


def test_the_callers_check_is_kept_and_a_report_elsewhere_or_a_printed_one_confirms_nothing(verify):
    trial = verify({"slots.c": GUARDED}).found["buffer-overflow", "mark"]["trial"]

    assert (trial["result"], trial["reached"], trial["entry"]) == ("not-reproduced", True, "a run of `main`")


def test_a_method_is_called_with_the_number_that_the_range_analysis_found(verify):
    code = """
        namespace games {
        class Board {
        public:
            explicit Board(int size) : size_(size) {}
            int corner(int row)
            {
                int cells[4] = {};
                if (row + 7 == 4111)
                    cells[row - 4100] = size_;
                return cells[0];
            }
        private:
            int size_;
        };
        }
    """

    (finding,) = verify({"board.cpp": code}).report["findings"]

    assert finding["trial"]["reason"].startswith("through a call of `Board::corner`, UBSan: index 4 out of bounds")
    assert "'4104'" in finding["trial"]["test"]


def test_code_that_does_not_build_is_unsupported(verify):
    (finding,) = verify({**TOOL, "include/label.h": "#include <absent/library.h>\n"}).report["findings"]

    assert finding["verification"] == "unsupported"
    assert "absent/library.h" in finding["trial"]["reason"]
