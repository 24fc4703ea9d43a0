import subprocess
import sys

import numpy as np
import pytest
from scipy.sparse import random_array
from sklearn.svm import LinearSVC

from legenda.fields.learning.learners import fit_svm


@pytest.mark.parametrize("seed", range(30))
def test_the_svm_is_scikit_learns(seed):
    random = np.random.default_rng(seed)
    shape = random.integers(4, 400, size=2)
    features = random_array(shape, density=random.uniform(0.05, 0.5), rng=random, dtype="f4")
    wanted = random.random(shape[0]) < random.uniform(0.02, 0.5)
    wanted[:2] = True, False
    theirs = LinearSVC(C=0.3, fit_intercept=False, tol=1e-6).fit(features, wanted).coef_[0]
    ours = fit_svm(features.tocsr(), wanted, 0.3)
    assert np.linalg.norm(ours - theirs) <= 0.06 * np.linalg.norm(theirs)


def test_only_the_baselines_need_scikit_learn():
    program = """import sys
sys.modules["sklearn"] = None
import legenda.attachment, legenda.diagrams.fitting, legenda.fields.learning.training
legenda.evaluate_fields("unread.csv", baselines=True)"""
    error = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    assert error.endswith("The baselines need another package: pip install scikit-learn\n")
