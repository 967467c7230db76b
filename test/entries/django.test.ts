import { expect, test } from "vitest";
import { pyproject, summaryOf } from "./helpers.js";

const base = {
  "pyproject.toml": pyproject("django"),
  "shop/__init__.py": "",
  "settings.py": 'INSTALLED_APPS = ["shop"]\nROOT_URLCONF = "urls"\n',
  "urls.py": `from django.contrib import admin
from django.urls import include, path
urlpatterns = [path("shop/", include("shop.urls")), path("admin/", admin.site.urls)]
`,
};
const spec = (body, head = "") =>
  `from django.test import TestCase\nfrom django.urls import reverse\n${head}\nclass Test(TestCase):\n    def test_it(self):\n        ${body}\n`;
const urls = (patterns, head = "") =>
  `from django.urls import include, path, re_path\nfrom . import views\n${head}\napp_name = "shop"\nurlpatterns = [${patterns}]\n`;

test("requests by path and by name, through includes, wrappers and regular expressions", async () => {
  const found = await summaryOf({
    ...base,
    "shop/views.py": `from django.contrib.auth.decorators import login_required
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
def show(request, number): pass
def report(request, name): pass
@require_POST
def add(request): return redirect("shop:show", 1)
def drop(request, number): pass
drop = login_required(drop)
`,
    "shop/urls.py": urls(
      `path("orders/", include(orders)), re_path(r"^reports/(?P<name>\\w+)/$", views.report)`,
      `orders = [path("<int:number>/", views.show, name="show"), path("add/", views.add, name="add"),
    path("<int:number>/drop/", views.drop, name="drop")]`,
    ),
    "tests/test_name.py": spec('self.client.post(reverse("shop:add"))'),
    "tests/test_follow.py": spec('self.client.post("/shop/orders/add/", follow=True)'),
    "tests/test_path.py": spec('self.client.get("/shop/reports/%s/?all=1" % kind())'),
    "tests/test_next.py": spec(
      'response = self.client.post("/shop/orders/add/"); self.client.get(response["Location"])',
    ),
    "tests/test_any.py": spec("self.client.get(pick())"),
    "tests/test_link.py": spec('assert reverse("shop:drop", args=[1])'),
  });
  expect(found).toEqual({
    show: "[ANY /shop/orders/<int:number>/] ?any ?follow ?next",
    add: "[POST /shop/orders/add/] ?any follow name next",
    drop: "[ANY /shop/orders/<int:number>/drop/] ?any",
    report: "[ANY /shop/reports/<name>/] ?any path",
  });
});

test("a view class runs the methods of the verb, and a view set those of the action", async () => {
  const found = await summaryOf({
    ...base,
    "shop/views.py": `from django import forms
from django.views.generic import FormView
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
class OrderForm(forms.Form):
    def clean_name(self): pass
class Edit(FormView):
    form_class = OrderForm
    def get_initial(self): pass
    def form_valid(self, form): pass
class Many(serializers.ListSerializer):
    def to_representation(self, orders): pass
class Shown(serializers.Serializer):
    class Meta:
        list_serializer_class = Many
    total = serializers.SerializerMethodField()
    def get_total(self, order): pass
class Orders(viewsets.ModelViewSet):
    serializer_class = Shown
    def list(self, request): pass
    def perform_destroy(self, order): pass
    @action(detail=True, methods=["post"])
    def mark_paid(self, request, pk): pass
`,
    "shop/urls.py": urls(
      'path("edit/", views.Edit.as_view()), path("api/", include(router.urls))',
      'from rest_framework.routers import DefaultRouter\nrouter = DefaultRouter()\nrouter.register("orders", views.Orders, basename="order")',
    ),
    "tests/test_get.py": spec('self.client.get("/shop/edit/")'),
    "tests/test_post.py": spec('self.client.post("/shop/edit/")'),
    "tests/test_list.py": spec('self.client.get("/shop/api/orders.json")'),
    "tests/test_pay.py": spec('self.client.post(reverse("shop:order-mark-paid", args=[1]))'),
  });
  expect(found).toEqual({
    "OrderForm.clean_name": "?get post",
    "Edit.get_initial": "get post",
    "Edit.form_valid": "[POST /shop/edit/] post",
    "Many.to_representation": "?list ?pay",
    "Shown.get_total": "list pay",
    "Orders.list": "[GET /shop/api/orders/] list",
    "Orders.perform_destroy": "",
    "Orders.mark_paid": "[POST /shop/api/orders/<pk>/mark_paid/] pay",
  });
});

test("templates run their tags, filters and attributes for the tests that render them", async () => {
  const found = await summaryOf({
    ...base,
    "settings.py": `${base["settings.py"]}MIDDLEWARE = ["shop.site.Timer"]
TEMPLATES = [{"OPTIONS": {"context_processors": ["shop.context_processors.menu"]}}]`,
    "shop/site.py":
      "class Timer:\n    def __call__(self, request): pass\n    def process_exception(self, request, error): pass\n",
    "shop/context_processors.py": "def menu(request): pass\n",
    "shop/models.py": `from django.db import models
class Order(models.Model):
    def save(self): pass
    def total(self): pass
    def weight(self): pass
    def ship(self): pass
`,
    "shop/templatetags/money.py": `from django import template
register = template.Library()
@register.filter(name="euro")
def as_euro(value): pass
@register.simple_tag
def banner(): pass
def unused(value): pass
register.filter("other", unused)
`,
    "shop/templates/shop/base.html": "{% load money %}{% banner %}",
    "shop/templates/shop/order.html": '{% extends "shop/base.html" %}{{ order.total|euro }}',
    "shop/views.py": `from django.shortcuts import render
from .models import Order
def show(request): return render(request, "shop/order.html", {"order": Order.objects.get()})
def ping(request): pass
`,
    "shop/urls.py": urls('path("show/", views.show), path("ping/", views.ping)'),
    "tests/test_show.py": spec('self.client.get("/shop/show/")'),
    "tests/test_ping.py": spec('self.client.get("/shop/ping/")'),
    "tests/test_model.py": spec("Order.objects.create().ship()", "from shop.models import Order"),
  });
  expect(found).toMatchObject({
    "Timer.__call__": "ping show",
    "Timer.process_exception": "?ping ?show",
    menu: "show",
    as_euro: "show",
    banner: "show",
    unused: "",
    "Order.save": "?show model",
    "Order.total": "?show",
    "Order.ship": "model",
    "Order.weight": "",
  });
});

test("signals, the admin site, management commands and migrations", async () => {
  const found = await summaryOf({
    ...base,
    "shop/apps.py":
      "from django.apps import AppConfig\nclass Shop(AppConfig):\n    def ready(self):\n        from . import signals\n",
    "shop/models.py": "from django.db import models\nclass Order(models.Model): pass\nclass Cart(models.Model): pass\n",
    "shop/events.py": "from django.dispatch import Signal\npaid = Signal()\ndef pay(): paid.send(None)\n",
    "shop/signals.py": `from django.db.models.signals import post_save
from django.dispatch import receiver
from .events import paid
from .models import Order
@receiver(post_save, sender=Order)
def saved(**rest): pass
def thank(**rest): pass
paid.connect(thank)
`,
    "shop/admin.py": `from django.contrib import admin
from .models import Cart, Order
@admin.register(Order)
class OrderAdmin(admin.ModelAdmin):
    def total(self, order): pass
class CartAdmin(admin.ModelAdmin):
    def size(self, cart): pass
admin.site.register(Cart, CartAdmin)
`,
    "shop/management/commands/sweep.py":
      "from django.core.management import BaseCommand\nclass Command(BaseCommand):\n    def handle(self): pass\n",
    "shop/migrations/0002_fill.py": `from django.db import migrations
def fill(apps, editor): pass
def empty(apps, editor): pass
class Migration(migrations.Migration):
    operations = [migrations.RunPython(fill, empty)]
`,
    "tests/test_order.py": spec("Order.objects.create()", "from shop.models import Order"),
    "tests/test_pay.py": spec("pay()", "from shop.events import pay"),
    "tests/test_admin.py": spec('self.client.get(reverse("admin:shop_cart_changelist"))'),
    "tests/test_pages.py": spec('self.client.get(reverse(f"admin:shop_{pick()}_add"))'),
    "tests/test_sweep.py": spec('call_command("sweep")', "from django.core.management import call_command"),
  });
  expect(found).toEqual({
    "Shop.ready": "admin order pages pay sweep",
    pay: "pay",
    saved: "?pages order",
    thank: "pay",
    "OrderAdmin.total": "?pages",
    "CartAdmin.size": "?admin ?pages",
    "Command.handle": "[sweep] sweep",
    fill: "?admin ?order ?pages ?pay ?sweep",
    empty: "",
  });
});

test("a command may be a library's, for which its file sets something up", async () => {
  const found = await summaryOf({
    "pyproject.toml": pyproject("django"),
    "shop/__init__.py": "",
    "shop/management/commands/sqlshell.py": `from django.core.management.commands.shell import Command
from django.db.backends import utils
class Printer(utils.CursorDebugWrapper):
    def execute(self, sql): pass
utils.CursorDebugWrapper = Printer
`,
    "tests/test_shell.py": spec('call_command("sqlshell")', "from django.core.management import call_command"),
    "tests/test_other.py": spec("pass"),
  });
  expect(found).toEqual({ "Printer.execute": "?shell" });
});

test("the admin classes of a library's test application wait for a request", async () => {
  const found = await summaryOf({
    "pyproject.toml": pyproject("django"),
    "shop/export.py": "class Exports:\n    def changelist_view(self, request): pass\n",
    "tests/app/__init__.py": "",
    "tests/app/models.py": "from django.db import models\nclass Order(models.Model): pass\n",
    "tests/app/admin.py": `from django.contrib import admin
from shop.export import Exports
from .models import Order
@admin.register(Order)
class OrderAdmin(Exports, admin.ModelAdmin): pass
`,
    "tests/urls.py":
      'from django.contrib import admin\nfrom django.urls import path\nurlpatterns = [path("admin/", admin.site.urls)]\n',
    "tests/test_page.py": spec('self.client.get("/admin/app/order/")'),
    "tests/test_other.py": spec("pass"),
  });
  expect(found).toEqual({ "Exports.changelist_view": "?page" });
});

test("Django asks a manager for the rows to prefetch", async () => {
  const found = await summaryOf({
    "pyproject.toml": pyproject("django"),
    "shop/tags.py": `from django.db import models
class Tags(models.Manager):
    def get_prefetch_querysets(self, instances): pass
    def unused(self): pass
`,
    "tests/test_tags.py": spec("Tags()", "from shop.tags import Tags"),
  });
  expect(found).toEqual({ "Tags.get_prefetch_querysets": "?tags", "Tags.unused": "" });
});
