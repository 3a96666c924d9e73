from django import forms
from django.db.models import Q, QuerySet

from lms_site.models import Course


class SearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=200, label="Search")
    tag = forms.CharField(required=False, widget=forms.HiddenInput)
    level = forms.ChoiceField(required=False, choices=[("", "Any level"), *Course.Level.choices])

    def narrow(self, courses: QuerySet[Course]) -> QuerySet[Course]:
        if not self.is_valid():
            return courses.none()
        for word in self.cleaned_data["q"].split():
            tagged = Course.objects.filter(tags__name__icontains=word)
            courses = courses.filter(
                Q(title__icontains=word) | Q(description__icontains=word) | Q(pk__in=tagged)
            )
        if tag := self.cleaned_data["tag"]:
            courses = courses.filter(tags__name=tag)
        if level := self.cleaned_data["level"]:
            courses = courses.filter(level=level)
        return courses
