"""HTML, Markdown and CSV: the same report, with users' text kept as text."""

import csv
import hashlib
import io
import json
import os
import re
import shutil
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from helpers import DATA, command, csv_text, run

from linreg_pure import RegressionError, analyze

HOSTILE = csv_text("<script>,=1+1,a|b", [(["</td>", "*x*", "[l](u)"][i % 3], i * i % 17, i) for i in range(30)])
EVERYTHING = {"diagnostics": True, "explain": True, "anova": True}


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.texts.append(data)


def written(result, path):
    result.write(path)
    return path.read_bytes().decode()


def test_every_format_has_every_section(tmp_path):
    result = analyze(DATA / "flats.csv", predict="area=80,age=1,zone=north", compare="rent ~ area", **EVERYTHING)
    headings = re.findall(r"^(.+)\n-+$", str(result), re.MULTILINE)
    markdown, page = written(result, tmp_path / "r.md"), written(result, tmp_path / "r.html")
    assert len(headings) > 15 and re.findall(r"^## (.+)", markdown, re.MULTILINE) == [*headings, "To repeat this run"]
    assert page.count("<h2>") == len(headings) + 2  # the working has a heading of its own
    assert markdown.count("| :-- |") == page.count("<table")


def test_the_page_fetches_nothing_and_keeps_text_as_text(tmp_path):
    text = written(run(HOSTILE, **EVERYTHING), tmp_path / "r.html")
    page = Page(text)
    assert not {"script", "link", "img"} & set(page.tags) and not {"src", "href"} & page.attributes
    assert not re.search(r"url\(|@import|https?:", text)
    assert {"<script>=</td>", "=1+1"} <= set(page.texts)
    for picture in re.findall(r"</figcaption>(<svg.*?)</figure>", text):
        assert ElementTree.fromstring(picture).tag == "svg"


def test_markdown_keeps_text_as_text_and_tables_whole(tmp_path):
    text = re.sub(r"```text\n.*?\n```", "", written(run(HOSTILE, **EVERYTHING), tmp_path / "r.md"), flags=re.DOTALL)
    assert "<" not in text and r"a\|b" in text and r"\[l\](u)" in text and r"\*x\*" in text
    for table in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE):
        assert len({len(re.findall(r"(?<!\\)\|", row)) for row in table.splitlines()}) == 1


def test_the_table_of_estimates_is_exact_and_runs_no_formula(tmp_path):
    result = run(HOSTILE)
    header, *rows = csv.reader(io.StringIO(written(result, tmp_path / "r.csv")))
    found = {name: {key: float(v) if v else None for key, v in zip(header[1:], figures)} for name, *figures in rows}
    assert found == {"'" * name.startswith("=") + name: term for name, term in result.to_dict()["coefficients"].items()}
    european = written(run("gr\u00f6\u00dfe;y\n1,5;2\n2,5;4\n3,5;3\n4,5;6\n"), tmp_path / "r.csv")
    assert european.startswith("\ufeffterm;estimate;") and "\ngr\u00f6\u00dfe;1,1;" in european


def test_text_and_json_are_what_stdout_gets_and_the_page_can_be_audited(tmp_path):
    files = [word for ending in ("txt", "json", "html") for word in ("--output", tmp_path / f"r.{ending}")]
    done = command(DATA / "salary.csv", "--where", "Experience > 1", "--residuals", tmp_path / "rows.csv", *files)
    assert (tmp_path / "r.txt").read_text() == done.stdout
    assert (tmp_path / "r.json").read_text() == command(
        DATA / "salary.csv", "--where", "Experience > 1", "--json"
    ).stdout
    words = "".join(Page((tmp_path / "r.html").read_text(encoding="utf-8")).texts)
    assert (
        hashlib.sha256((DATA / "salary.csv").read_bytes()).hexdigest() in words and '--where "Experience > 1"' in words
    )
    rows = [
        {k: float(v) for k, v in row.items()}
        for row in csv.DictReader((tmp_path / "rows.csv").read_text().splitlines())
    ]
    assert rows == analyze(DATA / "salary.csv", where="Experience > 1").residuals()


def test_nothing_is_written_over_the_input_or_a_model(tmp_path):
    data = shutil.copy(DATA / "salary.csv", tmp_path)
    result = analyze(data, save=tmp_path / "m.json")
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    for options in (
        {"output": data},
        {"residuals": data},
        {"output": tmp_path / "m.json"},
        {"output": tmp_path / "n.json", "save": tmp_path / "n.json"},
    ):
        with pytest.raises(RegressionError):
            analyze(data, **options)
    with pytest.raises(RegressionError, match="data file"):
        result.write(data)
    with open(data) as file:
        assert command("-", "--output", data, stdin=file).returncode == 2
    assert command(data, "--model", tmp_path / "m.json", "--output", tmp_path / "m.json").returncode == 1
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "r.md").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(RegressionError, match="No space"):
        run(HOSTILE).write(tmp_path / "r.md")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_notebook_gets_the_report_with_styles_of_its_own_only():
    text = analyze(DATA / "salary.csv")._repr_html_()
    style = re.sub(r"@media[^{]*\{", "", re.search(r"<style>(.*?)</style>", text, re.DOTALL)[1])
    selectors = [term.strip() for rule in re.findall(r"([^{}]+)\{", style) for term in rule.split(",")]
    assert all(selector.startswith(".linreg") for selector in selectors) and "<table" in text and "<body" not in text


def test_a_crowd_takes_little_room_and_its_outlier_shows(tmp_path):
    rows = [(i, 10**6 if i == 12_345 else i % 100) for i in range(30_000)]
    text = written(run(csv_text("x,y", rows)), tmp_path / "r.html")
    assert len(text) < 200_000 and "of 30,000 rows)" in text
    heights = re.findall(r'cy="([\d.]+)"', text.split("</figure>")[0])
    assert sum(float(height) < 100 for height in heights) == 1


def test_points_on_the_line_are_drawn_on_it(tmp_path):
    text = written(run("x,y\n0,1\n1,3\n4,9\n"), tmp_path / "r.html")
    line = re.search(r'<polyline points="([^"]*)"', text)[1].split()
    points = re.findall(r'<circle cx="([\d.]+)" cy="([\d.]+)"', text)
    assert [",".join(point) for point in points] == [line[0], line[32], line[128]]


BROWSER = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


@pytest.mark.skipif(not BROWSER, reason="needs Chromium")
def test_in_a_browser_the_page_fits_a_phone_and_no_label_is_cut_off(tmp_path):
    text = (DATA / "penguins.csv").read_text().replace("Adelie", "WIDE MAMMOTH NAME")
    run(text, target="body_mass_g", means="species", output=tmp_path / "r.html", **EVERYTHING)
    (tmp_path / "phone.html").write_text("""<iframe src="r.html" width="360" onload="
        const page = this.contentDocument, box = node => node.getBoundingClientRect();
        const cut = [...page.querySelectorAll('figure text')].filter(text => {
            const frame = box(text.closest('figure'));
            return box(text).left < frame.left - 2 || box(text).right > frame.right + 2; });
        const fits = page.documentElement.scrollWidth <= 360;
        document.title = JSON.stringify([fits, page.querySelectorAll('figure').length, cut.length]);
    "></iframe>""")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    flags += "--disable-component-update --disable-sync --allow-file-access-from-files --dump-dom"
    flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    arguments = [BROWSER, *flags.split(), f"--user-data-dir={tmp_path / 'profile'}", (tmp_path / "phone.html").as_uri()]
    dom = subprocess.run(arguments, capture_output=True, text=True, timeout=120).stdout
    assert json.loads(re.search("<title>(.*?)</title>", dom)[1]) == [True, 5, 0]


def test_a_screen_reader_and_a_keyboard_can_use_the_page(tmp_path):
    analyze(DATA / "flats.csv", output=tmp_path / "r.html", **EVERYTHING)
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert page.count("<main>") == 1 and '"col"></th>' not in page
    assert page.count('class="scroll" tabindex="0"') == page.count("<table") > 0
