import json

import ctranslate2
import numpy as np
import onnx
import pytest
from ctranslate2.specs.common_spec import LinearSpec
from safetensors.numpy import save
from tokenizers import Tokenizer
from tokenizers.models import WordLevel

from voice.assets import adapters, store
from voice.assets.tables import write_table
from voice.assets.weights import floats, open_variables
from voice.assets.whisper_convert import _set_weight
from voice.errors import UserError
from voice.hearing.whisper.network import Network

WIDTH, TOKENS = 16, 8


def miniature_whisper():
    shapes = {
        "encoder.conv1": (WIDTH, 80, 3),
        "encoder.conv2": (WIDTH, WIDTH, 3),
        "decoder.embed_tokens": (TOKENS, WIDTH),
    }
    for side in ("encoder", "decoder"):
        layer = f"{side}.layers.0"
        shapes[f"{side}.embed_positions"] = (1500, WIDTH)
        shapes |= dict.fromkeys([f"{side}.layer_norm", f"{layer}.final_layer_norm"], (WIDTH,))
        shapes |= dict.fromkeys([f"{layer}.fc1", f"{layer}.fc2"], (WIDTH, WIDTH))
        for attention in (f"{layer}.self_attn", f"{layer}.encoder_attn"):
            shapes[f"{attention}_layer_norm"] = (WIDTH,)
            shapes |= {f"{attention}.{x}_proj": (WIDTH, WIDTH) for x in ("q", "k", "v", "out")}
    rng = np.random.default_rng(0)
    tensors = {}
    for name, shape in shapes.items():
        tensors[f"model.{name}.weight"] = rng.standard_normal(shape, np.float32)
        tensors[f"model.{name}.bias"] = rng.standard_normal(shape[0], np.float32)
    config = {"vocab_size": TOKENS, "suppress_tokens": [], "begin_suppress_tokens": []}
    for side in ("encoder", "decoder"):
        config |= {f"{side}_layers": 1, f"{side}_attention_heads": 2}
    marks = ["endoftext", "startoftranscript", "en", "transcribe", "notimestamps"]
    words = ["toast", *(f"<|{mark}|>" for mark in marks)]
    tokenizer = Tokenizer(WordLevel({word: n for n, word in enumerate(words)}, "toast"))
    return {
        "config.json": json.dumps(config).encode(),
        "tokenizer.json": tokenizer.to_str().encode(),
        "model.safetensors": save(tensors),
    }


def test_a_fetched_whisper_runs_and_its_source_is_not_kept(server):
    server.offer("mini", miniature_whisper(), hub=True, prepare="convert-whisper")
    model = ctranslate2.models.Whisper(str(store.ensure("mini")), compute_type="int8")
    features = ctranslate2.StorageView.from_array(np.ones((1, 80, 100), np.float32))
    assert model.encode(features).shape == [1, 50, WIDTH]
    assert not list(store.root().rglob("*.safetensors"))


def test_a_failed_conversion_says_so_and_keeps_the_download(server):
    files = miniature_whisper() | {"config.json": b"{}"}
    server.offer("mini", files, hub=True, prepare="convert-whisper")
    with pytest.raises(UserError, match="Cannot prepare the model mini: KeyError"):
        store.ensure("mini")
    assert not store.is_installed("mini")
    assert list(store.root().rglob("*.safetensors"))


def test_weights_are_quantized_exactly_as_ctranslate2_does():
    weight = np.random.default_rng(0).standard_normal((6, 40), np.float32)
    weight[2] = 0
    ours, theirs = LinearSpec(), LinearSpec()
    _set_weight(ours, weight.copy())
    theirs.weight = weight
    theirs.validate()
    theirs.optimize("int8")
    np.testing.assert_array_equal(ours.weight, theirs.weight.numpy(), strict=True)
    np.testing.assert_array_equal(ours.weight_scale, theirs.weight_scale.numpy(), strict=True)


MATRIX, NORM = "encoder/layer_0/ffn/linear_0/weight", "encoder/layer_norm/gamma"


def adapter_of(change):
    thin = {f"{MATRIX}:up": np.full((WIDTH, 2), change / 2), f"{MATRIX}:down": np.ones((2, WIDTH))}
    write_table(adapters.FOLDER / "mini.npz", {**thin, NORM: np.full(WIDTH, change)})


@pytest.fixture
def stock(server, tmp_path, monkeypatch):
    """Installed as a release without adapters left it, and with no network from then on."""
    server.offer("mini", miniature_whisper(), hub=True, prepare="convert-whisper")
    folder = store.ensure("mini")
    monkeypatch.delattr("voice.assets.install.install")
    monkeypatch.setattr(adapters, "FOLDER", tmp_path)
    adapter_of(0.5)
    return folder


def changes(stock):
    def compare(folder):
        Network(folder)
        graph, old = onnx.load(folder / "encoder.onnx").graph, open_variables(stock / "model.bin")
        arrays = {it.name: onnx.numpy_helper.to_array(it) for it in graph.initializer}
        products = [it.input for it in graph.node if it.op_type == "DynamicQuantizeMatMul"]
        norms = [it.input for it in graph.node if it.op_type == "LayerNormalization"]
        new = {
            MATRIX: (arrays[products[2][1]] * arrays[products[2][2]]).T,
            NORM: arrays[norms[-1][1]],
        }
        return np.concatenate([(new[it] - floats(old, it)).ravel() for it in new])

    return adapters.load("mini", compare)


def test_an_older_install_is_adapted_once_and_its_stock_model_is_kept(stock, capsys):
    for _ in range(2):
        assert changes(stock) == pytest.approx(0.5, abs=0.02)
    assert capsys.readouterr().err.count("Adapting mini") == 1
    assert store.damage("mini", thorough=True) is None


def test_a_new_adapter_replaces_the_old_one(stock):
    changes(stock)
    adapter_of(-1.0)
    assert changes(stock) == pytest.approx(-1.0, abs=0.02)


@pytest.mark.parametrize("lost", ["encoder.bin", "receipt.json", "decoder.onnx"])
def test_a_damaged_merged_copy_is_made_again(stock, lost):
    changes(stock)
    (stock / "adapted" / lost).write_bytes(b"cut off")
    assert changes(stock) == pytest.approx(0.5, abs=0.02)


def test_models_that_cannot_be_written_to_are_still_adapted(stock):
    (stock / "adapted").touch()  # stops even root from making the folder
    assert changes(stock) == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-40]),
        lambda path: path.write_bytes(path.read_bytes().replace(b"\x00", b"\x01", 60)),
        lambda path: path.write_text("version https://git-lfs.github.com/spec/v1"),
    ],
)
def test_a_damaged_adapter_gets_one_message_with_the_remedy(stock, spoil, capsys):
    changes(stock)
    capsys.readouterr()
    spoil(adapters.FOLDER / "mini.npz")
    with pytest.raises(UserError, match=r"mini\.npz is damaged or missing\. Install Toastmaster"):
        changes(stock)
    assert capsys.readouterr().err == ""
