"""Writes the networks here that are not named torch-* or sklearn-relu, each with its own outputs, and the page's example.

Run it in this folder, with torch, safetensors, onnx, scikit-learn and skl2onnx.
"""
import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from onnx.reference import ReferenceEvaluator
from safetensors.torch import save_file
from skl2onnx import to_onnx
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from torch import nn

torch.manual_seed(1)
rng = np.random.default_rng(1)
x = torch.rand(12, 3) * 2 - 1


def table(name, outputs):
    outputs = np.asarray(outputs, dtype=np.float64).reshape(len(x), -1)
    header = ["x1", "x2", "x3"] + [f"output{k + 1}" for k in range(outputs.shape[1])]
    np.savetxt(name + ".csv", np.hstack([x.numpy(), outputs]), "%.9g", ",", header=",".join(header), comments="")


def export(name, net, sample=x, **options):
    torch.onnx.export(net.eval(), (sample,), name + ".onnx", input_names=["x"], dynamic_axes={"x": {0: "n"}}, dynamo=False, **options)


def outputs(net):
    return net.eval().double()(x.double()).detach()


class Custom(nn.Module):
    def __init__(self, forward, **layers):
        super().__init__()
        self.run = forward
        for name, layer in layers.items():
            self.add_module(name, layer)

    def forward(self, x):
        return self.run(self, x)


# State dicts
deep = nn.Sequential(*[m for k in range(7) for m in (nn.Linear(3, 3, bias=k != 2), nn.Tanh())][:-1])
for p in deep.parameters():
    p.data *= 2.5
for name, dtype in [("deep-f64", torch.float64), ("deep-f16", torch.float16), ("deep-bf16", torch.bfloat16)]:
    save_file(deep.to(dtype).state_dict(), name + ".safetensors")
    table(name, outputs(deep))
named = Custom(lambda m, x: m.out(m.mix(m.widen(x).tanh()).tanh()), widen=nn.Linear(3, 5), mix=nn.Linear(5, 4), out=nn.Linear(4, 3))
save_file(named.state_dict(), "named.safetensors")
table("named", outputs(named))

# PyTorch's ONNX
norm = nn.BatchNorm1d(6)
norm(torch.randn(20, 6) * 3 + 1)
nn.init.normal_(norm.weight), nn.init.normal_(norm.bias)
body = nn.Sequential(nn.Flatten(), nn.Linear(3, 6), nn.ReLU(), norm, nn.Dropout(), nn.Linear(6, 5, bias=False), nn.Sigmoid(), nn.Linear(5, 4))
scores = Custom(lambda m, x: m.body((x.view(x.size(0), -1) - torch.tensor([0.1, 0.2, 0.3])) / 2), body=body)
export("softmax", nn.Sequential(scores, nn.Softmax(1)), do_constant_folding=False)
table("softmax", outputs(scores))
square = Custom(lambda m, x: m.c((lambda h: h * h)(m.b(m.a(x) ** 2))), a=nn.Linear(3, 4), b=nn.Linear(4, 4), c=nn.Linear(4, 2))
for name, dtype in [("square-f64", torch.float64), ("square-f16", torch.float16)]:
    export(name, square.to(dtype), x.to(dtype))
    table(name, outputs(square))
export("refused-conv", nn.Sequential(nn.Conv1d(1, 1, 2), nn.Linear(2, 1)), x[:, None])
export("refused-residual", Custom(lambda m, x: x + m.a(x).relu(), a=nn.Linear(3, 3)))
torch.save(nn.Linear(3, 1).state_dict(), "refused-pickle.pt")

# scikit-learn's
train = rng.normal(1, 2, (60, 3)).astype(np.float32)
small = dict(hidden_layer_sizes=(5,), activation="tanh", max_iter=30, random_state=1)
scaled = make_pipeline(StandardScaler(), MinMaxScaler(), MLPRegressor(**small)).fit(train, train.sum(1))
two, three = (MLPClassifier(**small).fit(train, rng.choice(list(names), 60)) for names in ("ab", "abc"))
logits = np.tanh(x.numpy() @ three.coefs_[0] + three.intercepts_[0]) @ three.coefs_[1] + three.intercepts_[1]
for name, model, y in [("scaled", scaled, scaled.predict(x.numpy())), ("two", two, two.predict_proba(x.numpy())[:, 1]), ("three", three, logits)]:
    onnx.save(to_onnx(model, train[:1]), f"sklearn-{name}.onnx")
    table("sklearn-" + name, y)

# Every attribute of Gemm, with samples as columns
shapes = {"a": (3, 4), "b": (4, 1), "c": (4, 2), "d": (), "e": (2,)}
graph = helper.make_graph(
    [
        helper.make_node("Gemm", ["a", "x", "b"], ["z"], transA=1, transB=1, alpha=0.5, beta=2.0),
        helper.make_node("Tanh", ["z"], ["h"]),
        helper.make_node("Transpose", ["h"], ["rows"], perm=[1, 0]),
        helper.make_node("Dropout", ["rows"], ["kept"]),
        helper.make_node("Gemm", ["kept", "c", "d"], ["s"], alpha=-1.5),
        helper.make_node("Sigmoid", ["s"], ["p"]),
        helper.make_node("Sub", ["e", "p"], ["y"]),
    ],
    "gemm",
    [helper.make_tensor_value_info("x", TensorProto.FLOAT, [None, 3])],
    [helper.make_tensor_value_info("y", TensorProto.FLOAT, [None, 2])],
    [numpy_helper.from_array(np.asarray(rng.normal(size=shape), np.float32), name) for name, shape in shapes.items()],
)
model = helper.make_model(graph)
onnx.save(model, "gemm.onnx")
table("gemm", ReferenceEvaluator(model).run(None, {"x": x.numpy()})[0])
for tensor in model.graph.initializer:
    tensor.data_location = TensorProto.EXTERNAL
    tensor.ClearField("raw_data")
open("refused-external.onnx", "wb").write(model.SerializeToString())

# The page's example: how far a ball flies, in metres, from its speed in m/s and its angle in degrees
low, high = torch.tensor([5.0, 0.0]), torch.tensor([30.0, 90.0])
throws = low + (high - low) * torch.rand(500, 2)
distance = throws[:, :1] ** 2 * torch.sin(2 * torch.deg2rad(throws[:, 1:])) / 9.81
layers = nn.Sequential(nn.Linear(2, 8), nn.Tanh(), nn.Linear(8, 8), nn.Tanh(), nn.Linear(8, 1))
ball = Custom(lambda m, x: 30 * m.layers((x - (low + high) / 2) / ((high - low) / 2)), layers=layers)
optimizer = torch.optim.Adam(ball.parameters(), 0.01)
for step in range(3000):
    optimizer.zero_grad()
    nn.functional.mse_loss(ball(throws), distance).backward()
    optimizer.step()
export("../../core/experiments/network/own_example", ball, throws)
