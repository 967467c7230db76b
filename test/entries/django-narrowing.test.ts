import { expect, test } from "vitest";
import { pyproject, summaryOf } from "./helpers.js";

const base = {
  "pyproject.toml": pyproject("django"),
  "shop/__init__.py": "",
  "settings.py": 'INSTALLED_APPS = ["shop"]\nROOT_URLCONF = "urls"\n',
};
const spec = (lines, head = "") =>
  `from django.test import TestCase\nfrom django.urls import reverse\n${head}\nclass Test(TestCase):\n    def test_it(self):\n${lines.map((line) => `        ${line}\n`).join("")}`;
const urls = (patterns) =>
  `from django.contrib import admin\nfrom django.urls import path\nfrom shop import views\nurlpatterns = [${patterns}]\n`;
const routes = (...names) => urls(names.map((name) => `path("${name}/", views.${name}, name="${name}")`).join(", "));
const withoutEntries = async (files) =>
  Object.fromEntries(
    Object.entries(await summaryOf({ ...base, ...files })).map(([name, one]) => [name, one.replace(/^\[.*?\] ?/, "")]),
  );

test("a request that is checked to end at the login page runs the guard and not the view", async () => {
  const refused = (name) => [
    `response = self.client.get("/${name}/")`,
    `self.assertRedirects(response, "/login/?next=/${name}/")`,
  ];
  const found = await withoutEntries({
    "shop/views.py": `from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required, user_passes_test
from django.contrib.auth.mixins import UserPassesTestMixin
from django.views import View
def is_clerk(user): pass
@user_passes_test(is_clerk)
def stock(request): pass
@login_required
def leave(request): return close(request)
def close(request): logout(request)
def about(request): pass
class Edit(UserPassesTestMixin, View):
    def test_func(self): pass
    def get(self, request): pass
`,
    "urls.py": urls(
      `${["stock", "leave", "about"].map((name) => `path("${name}/", views.${name})`).join(", ")}, path("edit/", views.Edit.as_view())`,
    ),
    "tests/test_refused.py": spec(["stock", "leave", "about", "edit"].flatMap(refused)),
    "tests/test_then.py": spec([...refused("stock"), 'response = self.client.get("/stock/")']),
    "tests/test_maybe.py": spec([refused("stock")[0], `if response.status_code == 302: ${refused("stock")[1]}`]),
  });
  expect(found).toMatchObject({
    stock: "maybe then",
    is_clerk: expect.stringContaining("refused"),
    // It may lead to the login page by itself, as may a view without a guard.
    leave: "refused",
    about: "refused",
    "Edit.test_func": "refused",
    "Edit.get": "",
  });
});

test("an address is followed through its changes, and a route is found by its view", async () => {
  const found = await withoutEntries({
    "shop/views.py": `from django.shortcuts import redirect
from django.urls import reverse
def first(request): pass
def second(request): pass
def third(request): return redirect(reverse(fourth))
def fourth(request): return request.user.orders.all().reverse(), "//" + request.host
def fifth(request): pass
`,
    "urls.py": routes("first", "second", "third", "fourth", "fifth"),
    "tests/test_added.py": spec([
      'url = reverse("first")',
      'url += "?page=" + page()',
      "url = url + tail()",
      "self.client.get(url)",
    ]),
    "tests/test_replaced.py": spec(['self.client.get("/first/".replace("first", "second"))']),
    "tests/test_view.py": spec(['self.client.get("/third/", follow=True)']),
    "tests/test_named.py": spec(['with self.settings(ROOT_URLCONF="shop.more"): pass']),
    "shop/more.py": 'from django.urls import path\nfrom .views import fifth\nurlpatterns = [path("more/", fifth)]\n',
  });
  expect(found).toEqual({ first: "added", second: "replaced", third: "view", fourth: "view", fifth: "" });
});

test("Django's own managers and client have none of the project's methods, and a template's names are typed", async () => {
  const found = await withoutEntries({
    "shop/models.py": `from django.db import models
class Order(models.Model):
    def total(self): pass
class Refund(models.Model):
    def total(self): pass
class Basket:
    def get(self): pass
    def count(self): pass
`,
    "shop/views.py": 'from django.shortcuts import render\ndef show(request): return render(request, "show.html")\n',
    "shop/templates/show.html": "{{ order.total }}",
    "urls.py": routes("show"),
    "tests/test_show.py": spec(
      ["Order(), Refund(), Basket()", "Order.objects.filter().count()", 'self.client.get("/show/")'],
      "from shop.models import Basket, Order, Refund",
    ),
  });
  expect(found).toEqual({
    show: "show",
    "Order.total": "?show",
    "Refund.total": "",
    "Basket.get": "",
    "Basket.count": "",
  });
});

test("a view of Django's own renders its default template, although the project names that too", async () => {
  const found = await withoutEntries({
    "shop/templatetags/fields.py":
      "from django import template\nregister = template.Library()\n@register.simple_tag\ndef field(): pass\n",
    "shop/templates/registration/login.html": "{% load fields %}{% field %}",
    "shop/views.py":
      'from django.contrib.auth.views import LoginView\ndef preview(): return "registration/login.html"\n',
    "urls.py": urls('path("login/", views.LoginView.as_view())'),
    "tests/test_login.py": spec(['self.client.get("/login/")']),
  });
  expect(found).toEqual({ field: "?login", preview: "" });
});

test("creating a command or listing an admin action does not run it", async () => {
  const head = "from shop.management.commands.tidy import Command";
  const found = await withoutEntries({
    "shop/management/commands/tidy.py":
      "from django.core.management import BaseCommand\nclass Command(BaseCommand):\n    def handle(self): pass\n",
    "shop/models.py": "from django.db import models\nclass Order(models.Model): pass\n",
    "shop/admin.py": `from django.contrib import admin
from .models import Order
@admin.register(Order)
class OrderAdmin(admin.ModelAdmin):
    actions = ["cancel"]
    def cancel(self, request, orders): pass
`,
    "shop/views.py": "",
    "urls.py": urls('path("admin/", admin.site.urls)'),
    "tests/test_made.py": spec(["Command()", 'self.client.get("/admin/shop/order/")'], head),
    "tests/test_run.py": spec(
      ["Command().execute()", 'self.client.post("/admin/shop/order/", {"action": "cancel"})'],
      head,
    ),
  });
  expect(found).toEqual({ "Command.handle": "?run", "OrderAdmin.cancel": "?run" });
});

test("a request counts in full when the login page may come from the view, or the check is of another response", async () => {
  const toLogin = 'self.assertRedirects(response, "/login/")';
  const found = await withoutEntries({
    "shop/views.py": `from django.contrib.auth.decorators import login_required
from django.contrib.auth.mixins import LoginRequiredMixin, UserPassesTestMixin
from django.urls import reverse_lazy
from django.views.generic import DetailView, FormView
@login_required
def stock(request): pass
class Close(LoginRequiredMixin, FormView):
    success_url = reverse_lazy("login")
    def form_valid(self, form): pass
class Own(UserPassesTestMixin, DetailView):
    def test_func(self): return self.get_object()
    def get_queryset(self): pass
    def get_context_data(self): pass
`,
    "urls.py": urls(
      'path("stock/", views.stock), path("close/", views.Close.as_view()), path("own/", views.Own.as_view())',
    ),
    "tests/test_other.py": spec(['response = self.client.get("/stock/")', "response = self.retry()", toLogin]),
    "tests/test_close.py": spec(['response = self.client.post("/close/")', toLogin]),
    "tests/test_own.py": spec(['response = self.client.get("/own/")', toLogin]),
  });
  expect(found).toEqual({
    stock: "other",
    "Close.form_valid": "close",
    "Own.test_func": "own",
    "Own.get_queryset": "own",
    "Own.get_context_data": "",
  });
});

test("a template's name rules out neither a plain class nor a model with a longer name", async () => {
  const found = await withoutEntries({
    "shop/models.py": `from django.db import models
class Cart(models.Model):
    def total(self): pass
class SavedCart(models.Model):
    def total(self): pass
class Basket:
    def total(self): pass
`,
    "shop/views.py": 'from django.shortcuts import render\ndef show(request): return render(request, "show.html")\n',
    "shop/templates/show.html": "{{ cart.total }}",
    "urls.py": routes("show"),
    "tests/test_show.py": spec(
      ["SavedCart(), Basket()", 'self.client.get("/show/")'],
      "from shop.models import Basket, SavedCart",
    ),
  });
  expect(found).toMatchObject({ "SavedCart.total": "?show", "Basket.total": "?show" });
});

test("an address may be filled from a tuple, extended in a loop, or changed where only its route knows", async () => {
  const found = await withoutEntries({
    "shop/views.py": "def edit(request): pass\ndef drop(request): pass\ndef deep(request): pass\n",
    "urls.py": urls('path("edit/", views.edit, name="edit"), path("drop/", views.drop), path("a/b/c/", views.deep)'),
    "tests/test_tuple.py": spec(['self.client.get("%s?page=%d" % (reverse("edit"), 2))']),
    "tests/test_loop.py": spec(['url = "/a/"', 'for part in parts(): url += "b/"', "self.client.get(url)"]),
    "tests/test_swap.py": spec(['self.client.get(reverse("edit").replace("edit", "drop"))']),
  });
  expect(found).toEqual({ edit: "?swap tuple", drop: "?swap", deep: "?swap loop" });
});
