import pytest

from prunekit.bench import workloads
from prunekit.cube._workloads import layouts
from prunekit.tables import _store
from prunekit.tables._catalog import find
from workload_pins import check_workload, pinned

OPTIMAL = {
    "optimal.build[huge]": "0:ab8e41761efc921e",
    "optimal.build[line-l]": "0:f24be19b06ac0107",
    "optimal.build[line-m]": "0:1347b9990c2734f1",
    "optimal.build[line-s]": "0:edceb47d8d850c0a",
    "optimal.build[standard]": "0:279bb5ac9f30de7d",
    "optimal.lookup[line-l]": "500000:b96b4284791fb9df",
    "optimal.lookup[line-m]": "500000:3861def74f324bef",
    "optimal.lookup[line-s]": "500000:4182310afb784527",
    "optimal.solve14[huge]": "3695054:9d995353b42e8e3a",
    "optimal.solve14[line-l]": "470423:9d995353b42e8e3a",
    "optimal.solve14[line-m]": "746964:9d995353b42e8e3a",
    "optimal.solve14[line-s]": "1897704:9d995353b42e8e3a",
    "optimal.solve14[standard]": "14797019:693e76a1d5c20df9",
    "optimal.solve16[line-l]": "13818646:c8eca875db4a7e8c",
    "optimal.solve16[line-m]": "57340000:341b0b98315014b3",
}
LAYOUTS = {
    "layouts.lookup[move-masks]": "4000000:bacc2f420fecf4e1",
    "layouts.lookup[4-bits]": "4000000:bacc2f420fecf4e1",
    "layouts.lookup[2-bits]": "4000000:ba7bee0200bc3a3c",
    "layouts.lookup[1.6-bits]": "4000000:ba7bee0200bc3a3c",
    "layouts.lookup[cache-line]": "4000000:0c6cfda676bebd31",
    "layouts.build[move-masks]": "0:05025472b9aa456f",
    "layouts.build[4-bits]": "0:cd6ef136ef39cdb8",
    "layouts.build[2-bits]": "0:71161cddf38e1c62",
    "layouts.build[1.6-bits]": "0:c0068b6611409ba9",
    "layouts.build[cache-line]": "0:4df4625994ac88d8",
}


@pytest.mark.parametrize(
    ("workload", "signature"), pinned("optimal", OPTIMAL) + pinned("layouts", LAYOUTS)
)
def test_a_workload_does_the_pinned_work(workload, signature):
    check_workload(workload, signature)
    _store.unload()


def find_workload(name):
    return next(each for each in workloads.of_part(name.split(".")[0]) if each.id == name)


def test_the_mod_3_search_does_the_pinned_work():
    """Its tier is long for the sake of the benchmarks, but one call takes only seconds."""
    workload = find_workload("optimal.solve14[standard]")
    assert workload.sample(workload.inputs(), threads=2).signature == OPTIMAL[workload.id]


@pytest.mark.parametrize("layout", ["move-masks", "4-bits", "2-bits", "1.6-bits"])
def test_one_build_of_a_layout_meets_both_of_its_pins(layout, request):
    request.addfinalizer(layouts._table.cache_clear)
    lookup = find_workload(f"layouts.lookup[{layout}]")
    check_workload(lookup, LAYOUTS[lookup.id])
    assert f"0:{workloads.digest(layouts._table(layout))}" == LAYOUTS[f"layouts.build[{layout}]"]


def test_the_workloads_state_their_tables_sizes():
    for workload in workloads.of_part("optimal"):
        assert workload.table_bytes == find(workload.layout).size
