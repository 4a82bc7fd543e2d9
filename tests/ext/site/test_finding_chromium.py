"""Where the browser is looked for, and the advice if there is none."""

import pytest

from _ext.site import browser


@pytest.fixture(autouse=True)
def _empty_machine(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("CHROME", raising=False)
    folders = [f if f[0] == "~" else f"{tmp_path}{f}" for f in browser.MAC_FOLDERS]
    monkeypatch.setattr(browser, "MAC_FOLDERS", folders)


def install(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o755)
    return str(path)


@pytest.mark.parametrize(
    "place",
    [
        "bin/chromium",
        "bin/google-chrome",
        "Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "home/Applications/Chromium.app/Contents/MacOS/Chromium",
    ],
)
def test_a_browser_is_found_on_linux_and_on_macos(tmp_path, place):
    assert browser.executable() is None
    assert install(tmp_path / place) == browser.executable()


def test_the_headless_shell_is_used_only_if_it_is_wanted_and_installed(tmp_path):
    whole = install(tmp_path / "bin/chromium")
    assert browser.executable(prefer_shell=True) == whole
    shell = install(tmp_path / "bin/chromium-headless-shell")
    assert browser.executable(prefer_shell=True) == shell
    assert browser.executable() == whole


def test_the_variable_chrome_overrides_the_search(tmp_path, monkeypatch):
    install(tmp_path / "bin/chromium")
    monkeypatch.setenv("CHROME", str(tmp_path / "own/browser"))
    assert browser.executable() is None
    assert "which is not a program" in browser.how_to_get_it()
    assert install(tmp_path / "own/browser") == browser.executable()
    assert browser.executable(prefer_shell=True) == browser.executable()


@pytest.mark.parametrize(("platform", "has_apt"), [("darwin", False), ("linux", True)])
def test_the_advice_suits_the_system(monkeypatch, platform, has_apt):
    monkeypatch.setattr("sys.platform", platform)
    assert ("apt install" in browser.how_to_get_it()) == has_apt
