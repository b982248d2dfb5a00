<?php
use Symfony\Component\OptionsResolver\OptionsResolver;

function open_form(OptionsResolver $resolver)
{
    $resolver->setDefaults(['csrf_protection' => false]); // finds: csrf-off
    $resolver->setDefaults(['csrf_protection' => true]); // safe: csrf-off
}
