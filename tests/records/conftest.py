import pytest


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "saved").write_text(text, encoding="utf-8")
        return tmp_path / "saved"

    return save
